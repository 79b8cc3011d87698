package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"jiyi/internal/testkit"
)

const greeting = `{"greeting":"Hello <b>there</b>."}`

func TestSettingUpADistillerFromStartToFinish(t *testing.T) {
	t.Parallel()
	const key = "dummy-key-for-the-mock"
	m, api := newMachine(t), testkit.NewMockAPI(t)
	m.newSession().turn(queuePrompt, "好的。")
	m.newSession().turn("Rename the helper.", "Done.")
	private := m.in(m.folder("code/private"))
	private.newSession().turn("We decided to buy from Zyxquorbel.", "OK.")
	private.run("projects", "set", "--capture=false")

	tab := m.dashboard("/settings")
	tab.click("Set up…")
	tab.see("#distiller", "No model")
	tab.miss("button", "Test")
	tab.mouseClick(tab.find(`[type="radio"][value="openai"]`), 1)
	tab.click("Save")
	tab.see(".form-error", "Give the endpoint's address")

	// A test uses what is typed, and saves none of it.
	tab.fill("distill.model", "small")
	tab.fill("distill.base_url", testkit.DeadURL(t))
	tab.click("Test")
	tab.see("#distiller-test", "Check the address and the network")
	api.Always(testkit.Turn{Text: greeting})
	tab.fill("distill.base_url", api.URL+"/v1")
	tab.fill("key", key)
	tab.click("Test")
	tab.see("#distiller-test", "Hello <b>there</b>.")
	tab.audit()
	wantIn(t, m.run("config", "get", "distill.provider"), "rules")
	if holders := m.filesHolding(key); api.Bearer() != key || len(holders) > 0 {
		t.Errorf("the test sent %q, and the key is in %q", api.Bearer(), holders)
	}

	tab.click("Save")
	tab.toasted("Settings saved.")
	tab.see(`[name="key"][placeholder="A key is saved"]`, "")
	wantNotIn(t, tab.script(`document.documentElement.outerHTML + document.forms.distiller.key.value`), key)
	file := filepath.Join(m.data, "api-key")
	info, err := os.Stat(file)
	if check(t, err); info.Mode().Perm()&0o077 != 0 || !slices.Equal(m.filesHolding(key), []string{file}) {
		t.Errorf("the key is in %q, with mode %v", m.filesHolding(key), info.Mode())
	}

	api.Always(testkit.Turn{Text: queueAnswer})
	tab.see("#backfill", "Distilling 2 sessions")
	tab.click("Send to the model")
	tab.see("#backfill", "Sessions distilled: 2 of 2.")
	tab.see("#backfill", "There is nothing for the model to distill.")
	tab.audit()
	wantIn(t, m.run("list", "--json"), queueBody)
	for _, request := range api.Requests() {
		wantNotIn(t, request, "Zyxquorbel")
	}
}

func TestASavedKeyGoesToNoOtherHost(t *testing.T) {
	t.Parallel()
	m, other := newMachine(t), testkit.NewMockAPI(t)
	other.Always(testkit.Turn{Text: greeting})
	m.withOpenAI()
	file := m.write("jiyi data/api-key", "dummy-key\n")
	tab := m.dashboard("/settings/distiller")
	tab.fill("distill.base_url", other.URL+"/v1")
	for _, button := range []string{"Test", "Save"} {
		tab.click(button)
		tab.see(".form-error", "The saved key is for 127.0.0.1")
	}
	tab.mouseClick(tab.find(`[name="remove_key"]`), 1)
	tab.click("Test")
	tab.see("#distiller-test", "Hello")
	tab.miss(".form-error", "The saved key")
	tab.click("Save")
	tab.toasted("Settings saved.")
	if _, err := os.Stat(file); err == nil || other.Bearer() != "" || len(other.Requests()) != 1 {
		t.Errorf("the other host got %q, and the key's file: %v", other.Bearer(), err)
	}

	// The endpoint's model is not passed on to an agent.
	tab.mouseClick(tab.find(`[type="radio"][value="claude"]`), 1)
	tab.click("Test")
	tab.see("#distiller-test", "not on the server's PATH")
	tab.click("Save")
	tab.see(".section", "In use: claude")
	wantNotIn(t, m.run("config", "get", "distill.model"), "small")
}

func TestPastSessionsShowAFailureAndCanBeStopped(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.newSession().turn(queuePrompt, "好的。")
	m.useEndpoint(testkit.DeadURL(t))
	tab := m.dashboard("/settings/distiller")
	tab.click("Send to the model")
	tab.see("#backfill .notice", "cannot be reached")

	api := testkit.NewMockAPI(t)
	api.Always(testkit.Turn{Hang: true})
	m.useEndpoint(api.URL + "/v1")
	eventually(t, "the call", func() bool { return len(api.Requests()) > 0 })
	tab.visit("/settings/distiller")
	tab.see("#backfill-running", "Sessions distilled: 0 of 1.")
	tab.click("Stop")
	tab.see("#backfill", "Distilling 1 session")
	tab.miss("#backfill progress", "")
}
