package e2e

import (
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestTuningPreviewsWhatTheHookWouldGive(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	s := m.newSession()
	s.start()
	m.run("add", "Webhook retries are deduplicated by event_id")
	m.run("add", "测试环境的数据库端口是 5433")
	const asked = "webhook retries deduplicated event_id twice"
	given := s.prompt(asked)
	wantIn(t, given, "event_id")
	s.prompt("good morning")
	m.run("flush")
	project := ask[[]memory.ProjectSummary](m, "projects")[0]

	// It opens on a real prompt, with the very text that the hook gave.
	tab := m.dashboard("/tuning?project=" + project.ID)
	tab.see(".candidate[data-verdict=given]", "Webhook retries")
	if shown := tab.script(`document.querySelector(".trial pre").textContent`); strings.TrimSpace(shown) != strings.TrimSpace(given) {
		t.Errorf("the preview shows\n%s\nand the hook gave\n%s", shown, given)
	}
	tab.see(".replayed:has-text('webhook')", "1 memory")
	tab.see(".replayed:has-text('good morning')", "Nothing")

	tab.fill("prompt_tokens", "10")
	tab.see(".candidate:has-text('Webhook retries')", "No room left")
	tab.click("Reset")
	tab.see(".candidate[data-verdict=given]", "Webhook retries")
	tab.see("output[for=prompt_tokens]", "400")

	tab.fill("strictness", "100")
	tab.see(".scale", "Threshold 100")
	tab.see(".candidate:has-text('Webhook retries')", "Under the threshold")
	tab.see(".replayed:has-text('webhook')", "was 1")
	tab.fill("start_tokens", "0")
	tab.see(".briefing", "given nothing")
	wantIn(t, m.run("context", "--prompt", asked), "event_id") // nothing changes until Save

	tab.click("Save")
	tab.see(".sliders .notice", "has values of its own")
	wantNotIn(t, m.run("context", "--prompt", asked), "event_id")
	wantNotIn(t, m.run("config", "get", "recall.strictness"), "100")

	tab.click("Follow the defaults")
	tab.miss(".sliders .notice", "")
	check(t, tab.find("#tab-prompt").Check())
	tab.fill("prompt", "测试环境的数据库端口")
	tab.see(".candidate[data-verdict=given]", "5433")

	tab.visit("/tuning")
	tab.fill("half_life_days", "30")
	tab.click("Save")
	tab.toasted("Saved.")
	wantIn(t, m.run("config", "get", "recall.half_life_days"), "30")
}
