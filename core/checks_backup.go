package core

import (
	"context"
	"slices"
	"strings"

	"jiyi/core/internal/backup"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// BackupHealth returns the check of backups, as Checks includes it.
func (c *Core) BackupHealth(ctx context.Context) memory.Check {
	lang := i18n.Of(ctx)
	check := memory.Check{ID: "backup", Name: lang.T("Backups")}
	if err := c.backups.CheckWritable(); err != nil {
		return check.Fail(lang.Error(err), lang.T("Until then, no daily backup is made."))
	}
	latest := lang.T("None yet.")
	sound := slices.DeleteFunc(c.backups.List(lang), func(b memory.Backup) bool { return b.Problem != "" })
	if len(sound) > 0 {
		latest = when(sound[0].Created) + " " + sound[0].Path
	}
	if !c.settings().Backup.Auto {
		return check.Warn(lang.T("Daily backups are off. Latest: %s", latest), lang.T("Turn them on with `jiyi config set backup.auto true`."))
	}
	// A later backup shows that the cause is gone.
	if failing, _ := c.store.Failures(backup.Task); len(failing) > 0 && (len(sound) == 0 || sound[0].Created.Before(failing[0].FailingSince)) {
		return check.Fail(when(failing[0].FailingSince)+" "+failing[0].Error, lang.T("Fix the cause, then run `jiyi backup`."))
	}
	return check.Pass(latest)
}

func (c *Core) checkFolders(lang i18n.Lang) []memory.Check {
	projects, _ := c.store.Projects() // checkStore reports a store that cannot be read
	var names []string
	for _, p := range projects {
		if !isStray(p) && c.projects.EnclosingRoot(p) == "" {
			continue
		}
		if memories, _ := c.store.CountMemories(memory.Filter{Project: p.ID, State: memory.Active}); memories > 0 {
			names = append(names, p.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	const named = 5
	detail := lang.N(len(names), "%d project has no folder on this machine", "%d projects have no folder on this machine") + ": " + strings.Join(names[:min(len(names), named)], ", ")
	return []memory.Check{memory.Check{ID: "folders", Name: lang.T("Folders")}.Warn(detail, lang.T("If they have moved, `jiyi move` helps to find them."))}
}
