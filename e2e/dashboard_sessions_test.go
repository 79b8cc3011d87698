package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"jiyi/core/memory"
)

func TestASessionShowsWhatItGotAndLeftAndCanBeForgotten(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Deploys go through staging")
	s := m.newSession()
	s.start()
	m.run("add", "Webhook retries are deduplicated by event_id")
	const asked = "webhook retries deduplicated event_id"
	wantIn(t, s.prompt(asked), "event_id")
	s.turn(asked, "They are.")
	s.turn("From now on, always use pnpm.", "OK.")

	tab := m.dashboard("/sessions")
	tab.see("[data-item] .memory-line", "always use pnpm")
	tab.press("j", "Enter")
	tab.see("li:has-text('Session start') .given", "Deploys go through staging")
	tab.see("li:has-text('They are.') .given .meta", "Score")
	tab.see("li:has-text('They are.') .given .meta", "Keywords")
	tab.miss("button", "Distill again") // no model is set up

	check(t, tab.page.Context().GrantPermissions([]string{"clipboard-read", "clipboard-write"}))
	tab.click("Copy")
	tab.see(".copied", "")
	wantIn(t, tab.script("navigator.clipboard.readText()"), m.dir, "claude --resume "+s.id)

	tab.click("Erase this session…")
	tab.see("dialog", "always use pnpm")
	tab.click("Erase for good")
	tab.see(".empty", "No sessions yet")
	wantNotIn(t, m.run("export", "--all"), "pnpm")
}

func TestDistillingAgainShowsItsOutcomeAndItsCost(t *testing.T) {
	t.Parallel()
	const written = `{"memories": [{"kind": "decision", "body": "Validation uses zod, which infers types.", "sources": ["e1"]}]}`
	var refusing atomic.Bool
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if refusing.Load() {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %s}}], "usage": {"prompt_tokens": 1234, "completion_tokens": 56, "cost": 0.007}}`, quote(written))
	}))
	defer model.Close()
	m := newMachine(t)
	s := m.newSession()
	s.turn("We decided to use zod instead of yup, because it infers types.", "I replaced yup with zod in the forms.")
	m.run("config", "set", "distill.base_url", model.URL)
	m.run("config", "set", "distill.model", "any")
	m.run("config", "set", "distill.provider", "openai")

	tab := m.dashboard("/sessions/" + s.id)
	refusing.Store(true)
	tab.click("Distill again")
	tab.see(".column .notice.warning", "key")
	tab.audit()
	refusing.Store(false)
	tab.click("Distill again")
	tab.see(".memory-line:has-text('Validation uses zod')", "Model")
	tab.miss(".column .notice", "")

	tab.click("Overview")
	usage := ask[memory.Stats](m, "stats").All.Usage
	for label, figure := range map[string]string{"Model calls": fmt.Sprint(usage.Calls), "Tokens sent": "1,234", "Tokens received": "56", "Reported cost": "$0.007"} {
		tab.see(".figures div:has-text('"+label+"') dd", figure)
	}
}

func TestAPagePastTheLastShowsTheLastSessions(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.newSession().turn("From now on, always use pnpm.", "OK.")
	m.dashboard("/sessions?page=99").see("[data-item]", "always use pnpm")
}

func TestASessionShowsWhatWasInjectedThenAndTakesRatings(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	port := ask[memory.Memory](m, "add", "The staging database listens on port 5432").ID
	s := m.newSession()
	wantIn(t, s.start(), "5432")
	m.run("add", "Webhook retries are deduplicated by event_id")
	const opening, asked = "Please read the following with care before you change anything at all. ", "How are webhook retries deduplicated by event_id?"
	s.turn(opening+"Say hello.", "Hello.")
	wantIn(t, s.prompt(opening+asked), "event_id")
	s.turn(opening+asked, "By an index.")
	m.run("edit", port, "--body", "The staging database listens on port 6000")

	tab := m.dashboard("/sessions/" + s.id)
	tab.see(".injected:has-text('5432')", "Edited since")
	tab.miss(".injected", "6000")
	tab.see("li:has-text('By an index.') .injected", "event_id")
	tab.miss("li:has-text('Hello.') .injected", "")

	const row = ".injected:has-text('event_id') "
	tab.mouseClick(tab.find(row+"button:text-is('Not useful')"), 1)
	tab.see(row+"[aria-pressed=true]", "Not useful")
	wantNotIn(t, m.run("context", "--prompt", opening+asked), "event_id")
	wantIn(t, m.run("context"), "event_id")
	tab.mouseClick(tab.find(row+"button:text-is('Wrong')"), 1)
	tab.see(row+"[aria-pressed=true]", "Wrong")
	wantNotIn(t, m.run("context"), "event_id")
	tab.audit()

	tab.click("Undo")
	tab.see(row+"[aria-pressed=true]", "Not useful")
	tab.mouseClick(tab.find(row+"> a"), 1)
	tab.click("Take back")
	tab.toasted("taken back")
	wantIn(t, m.run("context", "--prompt", opening+asked), "event_id")
}
