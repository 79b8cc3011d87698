package e2e

import (
	"path/filepath"
	"testing"

	"jiyi/core/memory"
)

func TestImportingPastSessionsFromTheWelcome(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.newSession().record("记住：订单表按月分区", "好的，记住了。")
	tab := m.dashboard("/")
	tab.click("Import past sessions")
	tab.see("h1", "Import and export")
	tab.audit()

	tab.fill("path", "~/nowhere")
	tab.click("Preview")
	tab.see(".form-error", "There is nothing at "+filepath.Join(m.home, "nowhere"))
	tab.fill("path", "")
	tab.click("Preview")
	tab.see("dialog", "This would add 1 session")
	tab.audit()
	wantNotIn(t, m.run("list"), "订单表")
	tab.click("Import")
	tab.see("dialog", "Added 1 session")
	tab.click("Show the memories")
	tab.see("main", "订单表按月分区")
}

func TestImportEstimatesBeforeAModelIsCalled(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	endpoint, calls := refusingServer(t)
	m.write("jiyi data/config.toml", "[distill]\nprovider = 'openai'\nmodel = 'any'\nbase_url = '"+endpoint+"/v1'\n")
	m.newSession().record("Use PostgreSQL for the orders, since we need transactions", "Done: the orders are now in PostgreSQL, and the tests pass.")
	tab := m.dashboard("/import")
	check(t, tab.find(`[name="distill"]`).Check())
	tab.click("Preview")
	tab.see("dialog", "This would add 1 session")
	tab.click("Import")
	tab.see("dialog .notice", "Distilling 1 session sends about")
	m.run("flush")
	if calls.Load() > 0 {
		t.Error("the model was called before the user agreed")
	}
	tab.click("Send to the model")
	eventually(t, "a call to the model", func() bool { return calls.Load() > 0 })
}

func TestImportingLinesAndExporting(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/import")
	check(t, tab.find(`summary:has-text("JSON Lines")`).Click())
	tab.attach(m.write("notes.jsonl", "\uFEFF"+`{"project":"商城","body":"退款走 <b>原路</b>","mood":1}`+"\r\nnot json\r\n"))
	tab.click("Preview")
	tab.see("dialog", "This would add 1 memory")
	tab.see("dialog .entry", "line 2")
	tab.see("dialog", "Fields that were ignored: mood.")
	tab.audit()
	tab.click("Import")
	tab.see("dialog", "Added 1 memory")
	tab.click("Link the projects")

	tab.see(".orphan", "without a folder")
	check(t, tab.find(".orphan .input").Fill("~/code/app/"))
	tab.click("Preview the links")
	tab.see("dialog .arrow", m.dir)
	tab.click("Apply")
	tab.see(".toast", "1 project moved.")
	wantIn(t, m.run("list"), "退款走")

	tab.visit("/import")
	lines := tab.download("Download")
	if got, want := textOfFile(t, lines), m.run("export", "--all"); got != want {
		t.Errorf("downloaded\n%s\nwant\n%s", got, want)
	}
	tab.choose("format", "markdown")
	wantIn(t, textOfFile(t, tab.download("Download")), "# 商城", "退款走")

	// The project that the user chooses wins over a line's own.
	check(t, tab.find(`summary:has-text("JSON Lines")`).Click())
	tab.choose("into", memory.Global)
	tab.attach(lines)
	tab.click("Preview")
	tab.see("dialog", "This would add 1 memory")
	tab.click("Import")
	tab.see("dialog", "Added 1 memory")
	wantIn(t, m.in(m.folder("elsewhere")).run("search", "退款"), "退款走")
}

func TestPromotingAMemory(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	file := m.write("code/app/CLAUDE.md", "# Rules\n")
	added := ask[memory.Memory](m, "add", "Deploys go through <staging> first")
	tab := m.dashboard("/memories/" + added.ID)
	promote := func() {
		check(t, tab.find(".panel .menu summary").Click())
		tab.click("Promote…")
	}
	promote()
	tab.see("dialog ins", "- Deploys go through <staging> first")
	tab.audit()

	m.write("code/app/CLAUDE.md", "# House rules\n")
	tab.click("Add to the file")
	tab.see(".form-error", "has changed since you saw it")
	tab.click("Cancel")
	promote()
	tab.see("dialog pre", "# House rules")
	tab.click("Add to the file")
	tab.see(".toast", "Added to "+file)
	if got, want := textOfFile(t, file), "# House rules\n\n- Deploys go through <staging> first\n"; got != want {
		t.Errorf("CLAUDE.md is %q, want %q", got, want)
	}
	wantNotIn(t, m.newSession().start(), "Deploys")
	promote()
	tab.see(".toast", "says this already")
}
