package e2e

import (
	"fmt"
	"testing"

	"github.com/playwright-community/playwright-go"

	"jiyi/core/memory"
)

func TestNothingInReviewMovesUnderThePointer(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "The API listens on port 8080")
	m.run("add", "The API listens on port 9090")
	m.run("tidy")
	m.importMemories(memory.Memory{Body: "Mail goes out in batches"}, memory.Memory{Body: "Exports need a byte order mark"})
	tab := m.dashboard("/review")
	tab.see(".section:first-child", "Proposed by tidying")

	const places = `JSON.stringify([...document.querySelectorAll(".verdicts .button")].map(button => button.getBoundingClientRect()))`
	tab.script(`document.fonts.ready.then(() => "")`)
	before := tab.script(places)
	for _, card := range []string{"8080", "Mail goes out"} {
		tab.mouseClick(tab.item(card).Locator(".markdown").First(), 1)
		tab.see(".arrival:focus kbd", "")
		if after := tab.script(places); after != before {
			t.Errorf("pressing the card with %q moved the buttons from\n%s to\n%s", card, before, after)
		}
	}

	tab.clickIn("8080", "Dismiss")
	tab.toasted("Dismissed.")
	tab.clickIn("byte order mark", "Forget")
	tab.toasted("1 memory forgotten.")
	listed := m.run("list")
	wantIn(t, listed, "8080", "9090", "Mail goes out")
	wantNotIn(t, listed, "byte order mark")
}

func TestADoubleClickActsOnceAndUndoStays(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(memory.Memory{Body: "First note"}, memory.Memory{Body: "Second note"}, memory.Memory{Body: "Third note"})
	tab := newTab(t, playwright.BrowserNewContextOptions{})
	check(t, tab.page.Clock().Install())
	tab.signIn(m.run("ui", "--no-open"))
	tab.visit("/memories")

	tab.pick("First", "Second")
	tab.mouseClick(tab.find(`.selection [aria-label="Archive"]`), 2)
	tab.toasted("2 memories archived.")
	tab.see(".list-foot", "1 memory")
	check(t, tab.page.Clock().RunFor("00:20"))
	tab.miss(".toast.danger", "")

	tab.mouseClick(tab.find(".toast form button"), 2)
	tab.toasted("Undone.")
	tab.see(".list-foot", "3 memories")
	tab.miss(".toast.danger", "")
}

func TestLeavingUnsavedWorkAsksFirst(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(memory.Memory{Body: "First note"}, memory.Memory{Body: "Second note"})
	tab := m.dashboard("/memories")
	tab.script(`questions = 0; answer = false; confirm = () => (document.body.dataset.questions = ++questions, answer); ""`)
	asked := 0
	wantQuestion := func() {
		t.Helper()
		asked++
		tab.see(fmt.Sprintf(`body[data-questions="%d"]`, asked), "")
	}
	const typed = `document.querySelector("[name=body]").value`

	tab.pick("First", "Second")
	tab.click("Merge…")
	tab.fill("body", "Both notes")
	tab.press("Escape")
	wantQuestion()
	wantIn(t, tab.script(typed), "Both notes")
	tab.click("Cancel")

	tab.click("New memory")
	tab.fill("body", "Half a thought")
	tab.script(`history.back(); ""`)
	wantQuestion()
	wantIn(t, tab.script(typed+" + location.pathname"), "Half a thought", "/memories/new")
	tab.click("Cancel")

	tab.click("Tuning")
	tab.fill("strictness", "77")
	tab.mouseClick(tab.find(".switcher summary"), 1)
	tab.click("Global")
	wantQuestion()
	tab.see("output[for=strictness]", "77")

	tab.script(`answer = true; ""`)
	tab.click("Sessions")
	tab.see("h1", "Sessions")
}

func TestSelectingAcrossPages(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(manyMemories(60)...)
	tab := m.dashboard("/memories?page=99")
	tab.see(".pager", "51–60 of 60")

	tab.mouseClick(tab.find("[data-pick]"), 1)
	tab.see("[data-pick-all]:indeterminate", "")
	tab.mouseClick(tab.find("[data-pick-all]"), 1)
	tab.see(".selection", "10 selected")
	tab.click("Select all 60")
	tab.see(".selection", "60 selected")
	tab.mouseClick(tab.find(`.selection [aria-label="Archive"]`), 1)
	tab.toasted("60 memories archived.")
}
