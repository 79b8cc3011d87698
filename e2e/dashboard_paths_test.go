package e2e

import (
	"os"
	"testing"
)

func TestPathWizardMergesOnlyWithConsentAndUndoes(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	gone := m.folder("old/app")
	m.in(gone).run("add", "from the old place")
	check(t, os.RemoveAll(gone))
	m.run("add", "from the new place")
	tab := m.dashboard("/paths")

	tab.fill("from", "/no/such/folder")
	tab.fill("to", m.home)
	tab.click("Preview the rule")
	tab.see("#rule .form-error", "No project has a folder")
	tab.click("Preview the links")
	tab.see("#links .form-error", "Say where")

	// A namesake is offered, and never filled in.
	tab.click(m.dir + " same name")
	tab.click("Preview the links")
	tab.see("dialog", "merges into app, which has 1 memory")
	tab.audit()
	tab.click("Apply")
	tab.see(`[name="merge"]:invalid`, "")
	wantNotIn(t, m.run("list"), "from the old place")
	check(t, tab.find(`[name="merge"]`).Check())
	tab.click("Apply")
	tab.see(".notice", "Every project has its folder.")
	tab.audit()
	wantIn(t, m.run("list"), "from the old place", "from the new place")

	tab.mouseClick(tab.find(".entry button"), 2) // a double click undoes once
	tab.see(".entry", "Taken back")
	tab.see(".orphan", gone)
	tab.miss(".toast.danger", "")
	wantNotIn(t, m.run("list"), "from the old place")
}
