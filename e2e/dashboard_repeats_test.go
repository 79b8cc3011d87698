package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRepeatsShowWhatStoppedAndWhatGoesOn(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/repeats")
	tab.see(".empty", "Nothing has come up twice")

	const pnpm, tabs = "From now on, always use pnpm.", "From now on, always indent with tabs."
	for _, prompt := range []string{pnpm, pnpm, tabs, tabs} {
		m.newSession().turn(prompt, "OK.") // with no briefing
	}
	tab.visit("/repeats")
	tab.see(".repeat:has-text('tabs')", "Too early to tell")
	tab.see(".repeat:has-text('pnpm')", "Not in the 2 sessions since")
	tab.miss(".repeat .injected", "")

	briefed := m.newSession()
	wantIn(t, briefed.start(), "tabs")
	briefed.turn(tabs, "OK.")
	tab.visit("/repeats")
	tab.see(".repeat:has-text('pnpm') .badge", "Stopped")
	tab.see(".repeat:first-child:has-text('tabs'):has-text('Said in 3 sessions')", "Goes on although injected")
	tab.audit()

	tab.clickIn("tabs", "Promote…")
	tab.click("Add to the file")
	tab.toasted("Added to")
	instructions, err := os.ReadFile(filepath.Join(m.dir, "CLAUDE.md"))
	check(t, err)
	wantIn(t, string(instructions), "indent with tabs")

	tab.mouseClick(tab.find(".repeat .injected"), 1)
	tab.see(".command", briefed.id)
}
