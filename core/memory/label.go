package memory

import "jiyi/internal/i18n"

// Label is the kind's name for people.
func (k Kind) Label(lang i18n.Lang) string {
	return map[Kind]string{
		Decision:   lang.T("Decision"),
		Fix:        lang.T("Fix"),
		Preference: lang.T("Preference"),
		Fact:       lang.T("Fact"),
		Progress:   lang.T("Progress"),
		Note:       lang.T("Note"),
	}[k]
}

// Label is the state's name for people.
func (s State) Label(lang i18n.Lang) string {
	return map[State]string{
		Active:     lang.T("Active"),
		Archived:   lang.T("Archived"),
		Superseded: lang.T("Superseded"),
		Forgotten:  lang.T("Forgotten"),
	}[s]
}

// Label is the origin's name for people.
func (o Origin) Label(lang i18n.Lang) string {
	return map[Origin]string{
		ByUser:      lang.T("You"),
		ByRules:     lang.T("Rules"),
		ByModel:     lang.T("Model"),
		ByClaude:    lang.T("Agent"),
		ByImport:    lang.T("Import"),
		BySync:      lang.T("Sync"),
		ByTidy:      lang.T("Tidy"),
		ByRewind:    lang.T("Rewind"),
		ByRedistill: lang.T("Redistill"),
	}[o]
}

// Label is the status's name for people, and empty for none.
func (s FixStatus) Label(lang i18n.Lang) string {
	return map[FixStatus]string{
		FixOpen:       lang.T("No fix yet"),
		FixUnverified: lang.T("Not verified"),
		FixConfirmed:  lang.T("Confirmed to work"),
	}[s]
}

// Label is the trigger's name for people.
func (t Trigger) Label(lang i18n.Lang) string {
	return map[Trigger]string{
		OnPrompt:   lang.T("Prompt"),
		OnStartup:  lang.T("Session start"),
		OnResume:   lang.T("Resumed"),
		OnFork:     lang.T("Forked"),
		OnClear:    lang.T("After /clear"),
		OnCompact:  lang.T("After compaction"),
		OnTool:     lang.T("Tool call"),
		OnSubagent: lang.T("Subagent start"),
	}[t]
}

// Label is the rating's name for people, and empty for none.
func (r Rating) Label(lang i18n.Lang) string {
	return map[Rating]string{NotUseful: lang.T("Not useful"), Wrong: lang.T("Wrong")}[r]
}
