package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

// importMemories stores memories as they are given, in the current folder's project.
func (m *machine) importMemories(memories ...memory.Memory) {
	m.tb.Helper()
	type line struct {
		Body     string       `json:"body"`
		Kind     memory.Kind  `json:"kind"`
		State    memory.State `json:"state"`
		Keywords []string     `json:"keywords"`
		Files    []string     `json:"files"`
		Pinned   bool         `json:"pinned"`
		Reviewed bool         `json:"reviewed"`
		Created  time.Time    `json:"created,omitzero"`
	}
	var lines strings.Builder
	for _, one := range memories {
		check(m.tb, json.NewEncoder(&lines).Encode(line{one.Body, one.Kind, one.State, one.Keywords, one.Files, one.Pinned, one.Reviewed, one.Created}))
	}
	m.run("import", m.write("memories.jsonl", lines.String()), "--project", m.dir, "--yes")
}

func daysAgo(days int) time.Time { return time.Now().AddDate(0, 0, -days) }

func (t *tab) pick(texts ...string) {
	t.tb.Helper()
	for _, text := range texts {
		check(t.tb, t.item(text).Locator("[data-pick]").Check())
	}
}

// fromMenu clicks an entry of the "More" menu within an element.
func (t *tab) fromMenu(within, name string) {
	t.tb.Helper()
	t.mouseClick(t.find(within+` summary[aria-label="More"]`), 1)
	t.click(name)
}

func TestSearchingAndFilteringMemories(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	memories := []memory.Memory{
		{Body: "支付回调必须保证幂等性", Kind: memory.Decision, Files: []string{"payments/webhook.go"}},
		{Body: "Retry the webhook three times", Kind: memory.Fix, Created: daysAgo(3)},
		{Body: "The old webhook used XML", State: memory.Archived},
	}
	for i := range 60 {
		memories = append(memories, memory.Memory{Body: fmt.Sprintf("Filler number %d.", i), Created: daysAgo(40 + i)})
	}
	m.importMemories(memories...)
	tab := m.dashboard("/memories")

	tab.see(".pager", "1–50 of 62")
	tab.open("Filler number 45.")
	tab.see(".panel", "Filler number 45.")
	if tab.script(`String(document.querySelector(".list-pane .page-body").scrollTop)`) == "0" {
		t.Error("opening a memory took the list back to its top")
	}
	tab.click("Next page")
	tab.see(".memory-row", "Filler number 59.")

	tab.fill("q", "幂等")
	tab.see(".memory-row:only-child mark", "幂等")
	tab.fill("q", "RETR") // half a word, in another case
	tab.see(".memory-row:only-child mark", "Retr")
	tab.fill("q", "XML")
	tab.see(".empty", "Nothing matches")
	tab.choose("state", "archived")
	tab.see(".memory-row:only-child", "The old webhook")

	// The address is a bookmark of the search.
	_, err := tab.page.Reload()
	check(t, err)
	tab.see(".memory-row:only-child mark", "XML")

	tab.click("Memories")
	tab.see(".pager", "of 62")
	tab.choose("kind", "fix")
	tab.see(".memory-row:only-child", "Retry the webhook")
	tab.choose("kind", "Any kind")
	tab.see(".pager", "of 62")
	check(t, tab.find("summary.filter").Click())
	tab.click("Last 7 days")
	tab.see(".list-foot", "2 memories")
	tab.fill("file", "payments/")
	tab.see(".memory-row:only-child", "支付回调")
}

func TestCuratingOneMemory(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Another note")
	m.in(m.folder("code/blog")).run("add", "A note of the blog")
	tab := m.dashboard("/memories")

	tab.click("New memory")
	tab.fill("body", "Deploys go through **staging**")
	tab.see(`select[name="to"]:invalid`, "") // no project is suggested
	tab.choose("to", "app")
	tab.click("Save")
	tab.see(".panel .markdown strong", "staging")
	id := tab.script(`location.pathname.split("/")[2]`)

	tab.click("Edit")
	tab.fill("body", "Deploys go through the canary")
	tab.choose("kind", "decision")
	tab.click("Save")
	tab.see(".panel-head", "Decision")
	tab.see(".panel article", "canary")
	check(t, tab.find(`summary:has-text("First version")`).Click())
	tab.click("Go back to this text")
	tab.see(".panel article", "staging")

	tab.click("Pin")
	tab.see("[data-open] .pinned", "")
	tab.click("Archive")
	tab.see(".panel .notice", "Archived")
	tab.miss(".memory-row", "staging")
	tab.click("Make active")
	tab.see(".memory-row", "staging")
	tab.click("Forget")
	tab.see(".panel .notice", "Forgotten")
	tab.click("Undo")
	tab.see("[data-open] .pinned", "")

	tab.fromMenu(".panel", "Move…")
	tab.choose("to", "blog")
	tab.click("Move")
	tab.see(".panel .properties", "blog")
	tab.fromMenu(".panel", "Make global")
	tab.see(".panel .properties", "Global")
	if stored := ask[memory.Memory](m, "show", id); stored.Project != memory.Global || !stored.Pinned || stored.State != memory.Active {
		t.Errorf("stored %+v", stored)
	}

	tab.fromMenu(".panel", "Erase for good…")
	tab.see("dialog", "cannot be undone")
	tab.audit()
	tab.click("Erase for good")
	tab.toasted("1 memory erased.")
	tab.miss(".panel", "")
	if _, _, err := m.try("show", id); err == nil {
		t.Error("the erased memory can still be shown")
	}
}

func TestCuratingManyMemories(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(
		memory.Memory{Body: "Port 5433 in tests", Files: []string{"a.go"}}, memory.Memory{Body: "Tests need Postgres", Files: []string{"b.go"}},
		memory.Memory{Body: "An ancient note", Created: daysAgo(400)}, memory.Memory{Body: "An ancient rule", Created: daysAgo(400), Pinned: true},
	)
	tab := m.dashboard("/memories")

	// Looking at a memory keeps the selection.
	tab.pick("Port 5433", "Tests need")
	tab.open("ancient note")
	tab.see(".panel", "ancient note")
	tab.see(".selection", "2 selected")
	tab.click("Merge…")
	tab.fill("body", "Tests need Postgres on port 5433")
	tab.click("Merge")
	tab.see(".panel .properties", "a.go")
	tab.see(".panel .properties", "b.go")
	tab.see(".list-foot", "3 memories")
	tab.click("Undo")
	tab.see(".list-foot", "4 memories")
	wantNotIn(t, m.run("list", "--state", "all"), "Postgres on port")

	tab.click("Memories")
	tab.miss(".panel", "")
	tab.fromMenu(".page-head", "Archive all older than…")
	tab.see(`dialog select[name="in"]:invalid`, "") // no project is suggested
	tab.choose("in", "app")
	tab.click("Archive")
	tab.toasted("1 memory archived.")
	tab.miss(".memory-row", "ancient note")
	tab.see(".memory-row", "ancient rule")

	check(t, tab.find("[data-pick-all]").Check())
	tab.click("Forget")
	tab.toasted("3 memories forgotten.")
	if left := ask[[]memory.Memory](m, "list"); len(left) > 0 {
		t.Errorf("still active: %+v", left)
	}
	tab.press("z")
	tab.see(".list-foot", "3 memories")
}

func TestAMemoryShowsItsSourceAndItsUse(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	first := m.newSession()
	first.turn("From now on, always use pnpm.", "I rebuilt the lock file.")
	wantIn(t, m.newSession().start(), "pnpm")
	m.run("flush")

	tab := m.dashboard("/memories?kind=preference")
	tab.open("always use pnpm")
	tab.see(".panel .memory-line", "Session start")
	check(t, tab.find(".panel .disclosure summary").Click())
	tab.see(".exchange", "I rebuilt the lock file.")
	tab.click("Open the session")
	tab.see(".command", first.id)
}
