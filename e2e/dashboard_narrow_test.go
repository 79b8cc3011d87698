package e2e

import (
	"strings"
	"testing"

	"github.com/playwright-community/playwright-go"
)

func TestANarrowWindowReachesEverything(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "Webhook retries are deduplicated by event_id")
	m.run("projects", "set", "--sealed", "--capture=false", "--name", strings.Repeat("很长的项目名称", 6))
	tab := newTab(t, playwright.BrowserNewContextOptions{Viewport: &playwright.Size{Width: 375, Height: 667}})
	tab.signIn(m.run("ui", "--no-open"))
	goTo := func(page string) {
		t.Helper()
		tab.click("Pages")
		link := `.navigation a:has-text("` + page + `")`
		tab.wantInView(link)
		tab.mouseClick(tab.find(link), 1)
		tab.see("h1", page)
		tab.audit()
	}

	goTo("Overview")
	overlaps := tab.script(`String([...document.querySelectorAll(".projects .badge")].map(badge =>
		badge.getBoundingClientRect().right > badge.closest("td").getBoundingClientRect().right))`)
	if overlaps != "false,false" {
		t.Errorf("whether each badge leaves its cell: %s", overlaps)
	}
	tab.press("?")
	tab.see("dialog kbd", "Esc")
	tab.click("Close")

	goTo("Playbook")
	goTo("Timeline")
	goTo("Sync")
	goTo("Tuning")
	tab.mouseClick(tab.find(`[name="after_briefing"]`), 1)
	tab.fill("prompt", "webhook retries deduplicated event_id")
	check(t, tab.find(".trial .outcome header").ScrollIntoViewIfNeeded())
	tab.wantInView(".trial .outcome header")
	tab.wantInView("#strictness")

	goTo("Settings")
	tab.click("For all projects")
	tab.fill("storage.path", "no/such/folder")
	tab.click("Save")
	tab.see(".field-error", "There is no folder")
	tab.wantInView(`[name="storage.path"]`)
	tab.wantInView(".field-error")
}
