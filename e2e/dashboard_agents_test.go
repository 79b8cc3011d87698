package e2e

import "testing"

func TestTheDashboardImportsAndNamesAnotherAgentsSession(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.writeCodexSession("s1", "openai", "记住：订单表按月分区")
	tab := m.dashboard("/import")
	tab.click("Preview")
	tab.click("Import")
	tab.see("dialog", "Added 1 session")

	tab = m.dashboard("/sessions/s1")
	tab.see(".meta", "Codex CLI")
	tab.see("main", "codex resume s1")
	check(t, tab.find(`.memory-line:has-text("订单表按月分区")`).Click())
	tab.see(".properties", "Codex CLI")
}
