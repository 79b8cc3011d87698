package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"

	"jiyi/core/memory"
)

func TestThePlaybookIsTheBriefingAndChangesIt(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, prompt := range []string{"From now on, always use pnpm.", "From now on, always use pnpm.", "From now on, always indent with tabs."} {
		m.newSession().turn(prompt, "OK.")
	}
	tab := newTab(t, playwright.BrowserNewContextOptions{})
	tab.signIn(m.run("ui", "--no-open"))
	tab.see("h1", "Playbook")
	if shown, given := tab.script(`document.querySelector("#told pre").textContent`), m.newSession().start(); shown != strings.TrimSpace(given) {
		t.Errorf("the page shows\n%s\nand the hook gave\n%s", shown, given)
	}

	const pnpm = `.playbook-line:has(> p:text-is("From now on, always use pnpm."))`
	const tabs = `.playbook-line:has(> p:text-is("From now on, always indent with tabs."))`
	tab.mouseClick(tab.find(pnpm+" summary:has-text('Came up in 2 sessions')"), 1)
	tab.see(pnpm+" .disclosure .disclosure:nth-child(2)", "always use pnpm")
	tab.audit()

	tab.mouseClick(tab.find(tabs+` [aria-label="Demote"]`), 1)
	tab.see(".section:has-text('Left out') "+tabs, "Demoted")
	wantNotIn(t, m.run("context"), "] From now on, always indent")
	tab.click("Take back")
	tab.see("#told "+tabs, "")

	tab.mouseClick(tab.find(pnpm+` [aria-label="Edit"]`), 1)
	tab.fill("body", "Always use pnpm 10.")
	tab.click("Save")
	tab.see("#told .playbook-line > p", "pnpm 10")
	tab.clickIn("pnpm 10", "Promote…")
	tab.click("Add to the file")
	tab.see(".playbook-line:has-text('pnpm 10')", "The instruction file says this")

	tab.mouseClick(tab.find(tabs+` [aria-label="Forget"]`), 1)
	tab.toasted("1 memory forgotten.")
	wantNotIn(t, m.run("context"), "tabs", "pnpm 10")
}

func TestThePlaybookShowsWhatMissedTheCut(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var wishes []memory.Memory
	for i := range 12 {
		wishes = append(wishes, memory.Memory{Kind: memory.Preference, Body: fmt.Sprintf("Always follow rule number %d of the handbook.", 100+i), Created: daysAgo(i)})
	}
	m.importMemories(wishes...)
	m.run("config", "set", "inject.start_tokens", "200")
	tab := m.dashboard("/playbook")
	tab.see("#told", "of 200 tokens")
	tab.see(".section:has-text('Just missed the cut')", "number 111")
	tab.clickIn("number 111", "Pin")
	tab.see("#told .playbook-line:first-child", "number 111")
	wantIn(t, m.run("context"), "number 111")
}

func TestThePlaybookIsForTheAgentInUse(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Deploys go through staging")
	m.pipe(`{"session_id":"first","source":"startup","hook_event_name":"SessionStart","cwd":`+quote(m.dir)+`,"transcript_path":`+
		quote(m.write("rollout.jsonl", `{"type":"session_meta","payload":{"id":"first","history_mode":"paginated","cwd":`+quote(m.dir)+"}}\n"))+`}`,
		"hook", "--agent", "codex")
	m.run("flush")
	tab := m.dashboard("/playbook")
	tab.clickIn("staging", "Promote…")
	tab.see("dialog", "AGENTS.md")
	tab.click("Add to the file")
	tab.see(".playbook-line:has-text('staging')", "The instruction file says this")
}
