package e2e

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"

	"jiyi/core/memory"
)

func TestSearchWaitsForTheInputMethod(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(memory.Memory{Body: "退款最多重试三次"}, memory.Memory{Body: "Deploys go through staging"})
	tab := m.dashboard("/memories")
	tab.script(`searches = []; document.addEventListener("htmx:beforeSend", () => searches.push(search.value)); ""`)
	devtools, err := tab.page.Context().NewCDPSession(tab.page)
	check(t, err)

	tab.press("/")
	for _, syllables := range []string{"tui", "tui'kuan"} {
		_, err = devtools.Send("Input.imeSetComposition", map[string]any{"text": syllables, "selectionStart": len(syllables), "selectionEnd": len(syllables)})
		check(t, err)
		// The page's timers fire in order, so a search would have been sent by then.
		tab.script(`new Promise(resolve => setTimeout(resolve, 300, ""))`)
	}
	wantIn(t, tab.script("search.value"), "tui'kuan")
	_, err = devtools.Send("Input.insertText", map[string]any{"text": "退款"})
	check(t, err)
	tab.see(".memory-row:only-child mark", "退款")
	if searches := tab.script(`searches.join()`); searches != "退款" {
		t.Errorf("searched for %q", searches)
	}
}

func TestTheKeyboardIsEnough(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(memory.Memory{Body: "First note"}, memory.Memory{Body: "Second note", Created: daysAgo(1)}, memory.Memory{Body: "Third one", Created: daysAgo(2)})
	tab := m.dashboard("/")

	tab.press("/")
	tab.see("#search:focus", "")
	tab.press("n", "o", "t", "e") // letters in a field are no shortcuts
	tab.see(".list-foot", "2 memories")
	tab.press("Control+a", "Backspace")
	tab.see(".list-foot", "3 memories")
	tab.press("Escape")

	tab.press("j", "j", "j", "k")
	tab.see(".memory-row:has(a:focus-visible)", "Second note")
	if outline := tab.script(`getComputedStyle(document.activeElement.closest("li")).outlineStyle`); outline != "solid" {
		t.Errorf("the focused row's outline is %q", outline)
	}
	tab.press("e")
	tab.see("textarea[name=body]:focus", "")
	tab.press("!", "Control+Enter")
	tab.see(".panel article", "Second note!")

	tab.press("j")
	tab.see(".panel article", "First note")
	tab.press("Escape")
	tab.miss(".panel", "")
	tab.press("d")
	tab.toasted("1 memory forgotten.")
	tab.see(".memory-row:has(a:focus)", "Third one")
	tab.press("z")
	tab.see(".memory-row", "First note")
}

func TestAStaleEditIsNotLost(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	id := ask[memory.Memory](m, "add", "The port is 5432").ID
	mine, theirs := m.dashboard("/memories/"+id+"/edit"), m.dashboard("/memories/"+id+"/edit")
	mine.fill("body", "The port is 5433")
	theirs.fill("body", "The port is 6000")
	theirs.click("Save")
	theirs.toasted("Memory saved.")

	mine.click("Save")
	mine.see("form [role=alert]", "The port is 6000")
	mine.audit()
	wantIn(t, ask[memory.Memory](m, "show", id).Body, "6000")
	mine.click("Save")
	mine.see(".panel article", "The port is 5433")
}

func TestARefusedOrAbandonedFormKeepsItsText(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "A note")
	tab := m.dashboard("/memories/new")
	long := strings.Repeat("长", memory.MaxMemoryBytes/2)
	tab.fill("body", long)
	tab.choose("to", "app")
	tab.click("Save")
	tab.see(".form-error", "at most 64 KB")

	// The browser asks whether to leave, and is told no.
	tab.click("Sessions")
	tab.fill("q", "note")
	tab.press("Enter")
	tab.click("中文")
	tab.see("h1", "记忆")
	if tab.script(`document.querySelector("[name=body]").value`) != long {
		t.Error("the text is gone")
	}
}

func TestTheServerGoesAwayAndComesBack(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	// Another test's server would take the default port as soon as it is free.
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())
	m.write("jiyi data/server.json", fmt.Sprintf(`{"port": %d}`, free.Addr().(*net.TCPAddr).Port))
	m.run("add", "A note")
	tab := m.dashboard("/memories/new")
	m.run("stop")
	tab.see(".offline", "jiyi is not answering")
	tab.fill("body", "Typed while it was away")
	tab.choose("to", "app")
	tab.click("Save")
	tab.see(".form-error", "did not reach jiyi")
	tab.audit()

	m.run("flush")
	tab.miss(".offline", "")
	tab.click("Save")
	tab.see(".panel article", "Typed while it was away")
}

func TestHistoryWorksWithoutAReload(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(memory.Memory{Body: "Deploys go through staging"}, memory.Memory{Body: "Another note"})
	tab := m.dashboard("/")
	tab.script(`window.witness = "same document"`)

	tab.click("Memories")
	tab.fill("q", "stag")
	tab.see(".memory-row:only-child mark", "stag")
	tab.fill("q", "stag thro")
	tab.see(".memory-row:only-child mark", "thro")
	tab.open("Deploys")
	tab.see(".panel", "Deploys")
	tab.click("Settings")
	tab.see("h1", "Settings")

	back := func() { tab.script(`history.back(); ""`) }
	back()
	tab.see(".panel", "Deploys")
	back()
	tab.miss(".panel", "")
	back() // a search is one step, however it was typed
	tab.see(".list-foot", "2 memories")
	if typed := tab.script("search.value"); typed != "" {
		t.Errorf("the search field still holds %q", typed)
	}
	back()
	tab.see("h1", "Overview")
	tab.script(`history.forward(); ""`)
	tab.see("h1", "Memories")
	wantIn(t, tab.script(`document.title + window.witness`), "Memories · jiyi", "same document")
}

func TestLanguageAndThemeFollowTheBrowserUntilSwitched(t *testing.T) {
	t.Parallel()
	tab := newTab(t, playwright.BrowserNewContextOptions{Locale: new("zh-CN"), ColorScheme: playwright.ColorSchemeDark})
	tab.signIn(newMachine(t).run("ui", "--no-open"))
	const ground = `getComputedStyle(document.body).backgroundColor`
	tab.see("html[lang=zh-Hans] h1", "概览")
	dark := tab.script(ground)

	tab.click("English")
	tab.click("Theme: as the system")
	tab.see("[aria-label='Theme: light']", "")
	tab.visit("/sessions")
	tab.see("html[lang=en] h1", "Sessions")
	if tab.script(ground) == dark {
		t.Error("the page is still dark")
	}
}
