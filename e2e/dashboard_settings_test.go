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
	project := ask[[]memory.ProjectSummary](m, "projects")[0]
	tab := m.dashboard("/settings?project=" + project.ID)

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
	tab.see(".toast", "Settings saved.")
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

	tab.fill("name", "商城")
	check(t, tab.find(`[name="sealed"]`).Check())
	tab.click("Save")
	tab.see(".switcher", "商城")
	if saved := ask[[]memory.ProjectSummary](m, "projects")[0]; !saved.Sealed || saved.CaptureOff {
		t.Errorf("saved %+v, want it sealed and still captured", saved)
	}
}
