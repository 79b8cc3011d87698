package views

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/internal/i18n"
)

// ConfigFile is config.toml, as the settings page shows it.
type ConfigFile struct {
	Path     string
	Problem  string // why the file cannot be read whole
	Settings []Setting
}

// Setting is one key of the config file.
type Setting struct {
	Key, Help      string
	Value, Default string
	Type           string // bool, int, choice, or else some text
	Min, Max       int
	Choices        []string
}

func (s Setting) label(l i18n.Lang) string {
	return cmp.Or(map[string]string{
		"storage.path":           l.T("Database folder"),
		"capture.auto":           l.T("Capture automatically"),
		"capture.unattended":     l.T("Include scripted sessions"),
		"recall.strictness":      l.T("Strictness"),
		"recall.half_life_days":  l.T("Half-life"),
		"inject.start_tokens":    l.T("Briefing budget"),
		"inject.prompt_tokens":   l.T("Prompt budget"),
		"inject.session_tokens":  l.T("Session cap"),
		"inject.announce":        l.T("Announce the briefing"),
		"inject.subagent_tokens": l.T("Subagent budget"),
		"inject.on_failure":      l.T("After a failed command"),
		"inject.on_read":         l.T("After a file is read"),
		"inject.announce_recall": l.T("Announce each recall"),
		"embeddings.model":       l.T("Embedding model"),
		"distill.provider":       l.T("Distiller"),
		"distill.model":          l.T("Model"),
		"distill.base_url":       l.T("Endpoint"),
		"distill.extra_body":     l.T("Extra request fields"),
		"distill.daily_calls":    l.T("Calls a day"),
		"backup.dir":             l.T("Backup folder"),
		"backup.auto":            l.T("Daily backup"),
		"backup.keep":            l.T("Backups kept"),
	}[s.Key], s.Key)
}

type settingGroup struct {
	title    string
	tables   []string
	settings []Setting
}

// groups sorts the settings under headings, by the table that each is in.
func (f ConfigFile) groups(l i18n.Lang) []settingGroup {
	groups := []settingGroup{
		{title: l.T("Capturing"), tables: []string{"capture"}},
		{title: l.T("Recalling"), tables: []string{"recall", "inject", "embeddings"}},
		{title: l.T("Distilling"), tables: []string{"distill"}},
		{title: l.T("Storing"), tables: []string{"storage", "backup"}},
	}
	for _, s := range f.Settings {
		table, _, _ := strings.Cut(s.Key, ".")
		i := slices.IndexFunc(groups, func(g settingGroup) bool { return slices.Contains(g.tables, table) })
		if i < 0 {
			i, groups = len(groups), append(groups, settingGroup{title: table, tables: []string{table}})
		}
		groups[i].settings = append(groups[i].settings, s)
	}
	return groups
}
