package e2e

import (
	"path/filepath"
	"testing"

	"jiyi/core/memory"
)

func TestSettingsPage(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Deploys go through staging")
	tab := m.dashboard("/settings")

	// A refused form says why, and keeps what was typed.
	tab.fill("backup.keep", "12")
	tab.fill("distill.base_url", "localhost")
	tab.click("Save")
	tab.see(".form-error", "starts with http://")
	tab.audit()

	// What was set elsewhere meanwhile stays.
	m.write("jiyi data/config.toml", "[recall]\nstrictness = 71\n")
	tab.fill("distill.base_url", "http://127.0.0.1:1/v1")
	check(t, tab.find(`[name="capture.auto"]`).Uncheck())
	tab.click("Save")
	tab.toasted("Settings saved.")
	tab.see(`[name="capture.auto"]:focus`, "")
	tab.see(`[name="recall.strictness"][value="71"]`, "")
	wantIn(t, tab.script(`new URLSearchParams(new FormData(document.forms.config)).toString()`), "was.backup.keep=12", "was.capture.auto=false")

	tab.fill("storage.path", "no/such/folder")
	tab.click("Save")
	tab.see(".form-error", "There is no folder")
	other := newMachine(t)
	other.run("add", "Of another profile")
	tab.fill("storage.path", filepath.Join(other.data, "data"))
	tab.click("Save")
	tab.see(".form-error", "holds another database")
	tab.click("Reset")

	tab.fill("embeddings.model", "no-such-model")
	tab.click("Save")
	tab.see(`label:has([name="embeddings.model"]) + .form-error`, "no-such-model")
	wantNotIn(t, tab.script(`document.querySelector(".field-error").textContent`), "`")
	wantNotIn(t, m.run("config", "get", "embeddings.model"), "no-such-model")
}

func (m *machine) onlyProject() memory.ProjectSummary {
	m.tb.Helper()
	return ask[[]memory.ProjectSummary](m, "projects")[0]
}

func TestAProjectsSettingsSaveOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Deploys go through staging")
	tab := m.dashboard("/settings?project=" + m.onlyProject().ID)
	tab.miss("#config", "") // one form to a page

	m.run("projects", "set", "--sealed", "--capture=false")
	tab.fill("name", "商城")
	tab.fill("start_tokens", "250")
	tab.click("Save")
	tab.see(".switcher", "商城")
	saved := m.onlyProject()
	if !saved.Sealed || !saved.CaptureOff {
		t.Errorf("saved %+v, want it still sealed, with capture off", saved)
	}
	if own := saved.Overrides.StartTokens; own == nil || *own != 250 || saved.Overrides.Strictness != nil {
		t.Errorf("its own values are %+v, want only a briefing budget of 250", saved.Overrides)
	}
	wantNotIn(t, m.run("config", "get", "inject.start_tokens"), "250")

	tab.mouseClick(tab.find(`[name="sealed"]:checked`), 1)
	tab.fill("start_tokens", "")
	tab.click("Save")
	tab.miss(".save-bar", "")
	if saved := m.onlyProject(); saved.Sealed || saved.Overrides.StartTokens != nil {
		t.Errorf("saved %+v, want it unsealed, with no value of its own", saved)
	}

	tab.click("For all projects")
	tab.see("#config", "Briefing budget")
}

func TestTuningSavesOnlyTheSlidersThatMoved(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Deploys go through staging")
	tab := m.dashboard("/tuning")
	m.run("config", "set", "recall.strictness", "71")
	tab.fill("half_life_days", "30")
	tab.click("Save")
	tab.toasted("Saved.")
	wantIn(t, m.run("config", "get", "recall.strictness"), "71")
	wantIn(t, m.run("config", "get", "recall.half_life_days"), "30")
}
