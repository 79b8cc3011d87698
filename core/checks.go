package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/inject"
	"jiyi/core/memory"
	"jiyi/internal/hookfault"
	"jiyi/internal/i18n"
)

// Checks returns the health of the data folder and, unless it is "", of one
// project, in the context's language.
func (c *Core) Checks(ctx context.Context, project string) []memory.Check {
	c.applyModelSetting()
	lang := i18n.Of(ctx)
	return slices.Concat(
		c.checkHooks(lang),
		c.checkCapture(lang),
		c.checkQueue(lang),
		c.checkStore(lang),
		[]memory.Check{c.BackupHealth(ctx)},
		c.checkFolders(lang),
		c.checkProject(lang, project),
		c.checkModel(ctx),
		c.checkDistiller(lang),
		c.checkRedistill(lang),
		c.checkTidy(lang),
		c.checkSync(lang),
	)
}

// when is a time as checks show it.
func when(t time.Time) string { return t.Local().Format("2006-01-02 15:04") }

// unreadable is a check that could not be made.
func unreadable(check memory.Check, lang i18n.Lang, err error) []memory.Check {
	return []memory.Check{check.Fail(lang.Error(err), lang.T("Free some disk space and run `jiyi stop`. If the problem persists, restore a backup with `jiyi restore`."))}
}

func (c *Core) checkHooks(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "last_hook", Name: lang.T("Last hook")}
	if err := c.injections.Flush(); err != nil {
		return unreadable(check, lang, err)
	}
	seen, err := c.store.Activity(inject.Task, "")
	if err != nil {
		return unreadable(check, lang, err)
	}
	if seen.Succeeded.IsZero() {
		check = check.Warn(lang.T("No session has asked for memories yet."), lang.T("Start a new session in your agent, and trust its folder when asked."))
	} else {
		check = check.Pass(when(seen.Succeeded))
	}

	fault, ok := hookfault.Last(c.home)
	if !ok || c.store.Now().Sub(fault.Time) > 24*time.Hour {
		return []memory.Check{check}
	}
	return []memory.Check{check, memory.Check{ID: "hook_fault", Name: lang.T("Hook failure")}.Warn(
		when(fault.Time)+" "+cmp.Or(fault.Event, "?")+": "+fault.Error,
		lang.T("The session went on, and what it said is read later. If this recurs, look in %s.", c.home.Path("logs")),
	)}
}

func (c *Core) checkStore(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "store", Name: lang.T("Store")}
	counts, err := c.store.Counts("")
	if err != nil {
		return unreadable(check, lang, err)
	}
	return []memory.Check{check.Pass(c.store.Dir() + ": " + describe(lang, counts))}
}

func describe(lang i18n.Lang, counts memory.Counts) string {
	return lang.N(counts.Memories, "%d memory", "%d memories") + ", " + lang.N(counts.Sessions, "%d session", "%d sessions")
}

func (c *Core) checkProject(lang i18n.Lang, name string) []memory.Check {
	if name == "" {
		return nil
	}
	check := memory.Check{ID: "project", Name: lang.T("Project")}
	p, err := c.Project(name)
	if err != nil {
		return []memory.Check{check.Warn(lang.Error(err), lang.T("Give an existing folder with --project."))}
	}
	counts, err := c.store.Counts(p.ID)
	switch {
	case err != nil:
		return unreadable(check, lang, err)
	case !p.IsStored():
		check = check.Warn(lang.T("Nothing is stored for this folder yet."), lang.T("Work here with your agent. If the project was elsewhere before, run `jiyi move OLD NEW`."))
	case p.CaptureOff:
		check = check.Warn(lang.T("Capture is off for %s.", p.Name), lang.T("Turn it on with `jiyi projects set --capture`."))
	default:
		check = check.Pass(p.Name + " (" + strings.Join(p.Folders, ", ") + "): " + describe(lang, counts))
	}
	return []memory.Check{check}
}
