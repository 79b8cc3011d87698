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
	tab.see(".candidate:has-text('Webhook retries')", "In the context already") // today's briefing has it
	tab.mouseClick(tab.find(`[name="after_briefing"]`), 1)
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
}

func TestTuningSaysWhatLimitsAPreview(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, gateway := range []string{"Stripe", "Alipay", "Adyen", "Paddle"} {
		m.run("add", gateway+" webhook retries are deduplicated by event_id")
	}
	m.importMemories(manyMemories(30)...)
	tab := m.dashboard("/tuning")
	tab.mouseClick(tab.find(`[name="after_briefing"]`), 1)
	tab.fill("prompt", "How are webhook retries deduplicated by event_id?")
	tab.see(".candidate", "Better ones fill the limit")
	tab.miss(".candidate", "No room left")

	m.run("config", "set", "inject.session_tokens", "150")
	tab.fill("prompt", "Are webhook retries deduplicated by event_id?")
	tab.see(".trial .notice", "The session cap leaves 150 tokens")

	tab.visit("/settings?project=" + m.onlyProject().ID)
	tab.fill("strictness", "99")
	tab.click("Save")
	tab.toasted("")
	tab.visit("/tuning")
	tab.fill("prompt", "How are webhook retries deduplicated by event_id?")
	tab.see(".scale", "Threshold 99")
	tab.see(".sliders .notice", "The preview uses its Strictness: 99")
}

func TestTuningPreviewsSubagentsFailuresAndReads(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(append(manyMemories(30),
		memory.Memory{Kind: memory.Preference, Body: "Always use pnpm."},
		memory.Memory{Kind: memory.Fix, Body: "`make migrate` fails with: fatal: role \"shop\" does not exist. Run `createuser shop` first."},
		memory.Memory{Kind: memory.Fix, Body: "In ledger.go, lock rows in SKU order, or two orders deadlock.", Files: []string{"stock/ledger.go"}},
	)...)
	tab := m.dashboard("/tuning")
	tab.mouseClick(tab.find(`[name="after_briefing"]`), 1)

	tab.mouseClick(tab.find("#tab-subagent"), 1)
	tab.see(".subagent pre", "Always use pnpm.")
	tab.miss(".subagent pre", "createuser")

	tab.mouseClick(tab.find("#tab-read"), 1)
	tab.fill("file", "stock/ledger.go")
	tab.see(".read .candidate", "SKU order")

	tab.mouseClick(tab.find("#tab-failure"), 1)
	tab.fill("command", "make migrate")
	tab.fill("error", `fatal: role "shop" does not exist`)
	tab.see(".failure pre", "createuser shop")
	tab.audit()
	tab.click("Turn off")
	tab.see(".failure", "given nothing")
	wantIn(t, m.run("config", "get", "inject.on_failure"), "false")
	tab.click("Turn on")
	tab.see(".failure pre", "createuser shop")
}
