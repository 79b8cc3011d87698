package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/playwright-community/playwright-go"

	"jiyi/internal/testkit"
)

// patience is in milliseconds. It only keeps a broken test from hanging.
const patience = 60_000

// browserFiles is what `make test` fetches for these tests.
var browserFiles = testkit.Repo(".cache", "browser")

// chromium is launched once. It ends with the tests, when its driver's input closes.
var chromium = sync.OnceValues(func() (playwright.Browser, error) {
	node, err := exec.LookPath("node")
	if err != nil {
		return nil, err
	}
	_ = os.Setenv("PLAYWRIGHT_NODEJS_PATH", node) // fails only for a malformed name
	_ = os.Setenv("PLAYWRIGHT_BROWSERS_PATH", filepath.Join(browserFiles, "browsers"))
	driver, err := playwright.Run(&playwright.RunOptions{DriverDirectory: filepath.Join(browserFiles, "playwright-core")})
	if err != nil {
		return nil, err
	}
	var options playwright.BrowserTypeLaunchOptions
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if path, err := exec.LookPath(name); err == nil {
			options.ExecutablePath = &path
		}
	}
	return driver.Chromium.Launch(options)
})

// tab is a browser tab with a profile of its own. The test fails if a script
// throws, the content policy is breached, or a request leaves the machine.
type tab struct {
	tb     testing.TB
	page   playwright.Page
	origin string
}

// dashboard signs a new tab in, as a user would, and opens a path.
func (m *machine) dashboard(path string) *tab {
	m.tb.Helper()
	t := newTab(m.tb, playwright.BrowserNewContextOptions{})
	t.signIn(m.run("ui", "--no-open"))
	t.visit(path)
	return t
}

func newTab(tb testing.TB, options playwright.BrowserNewContextOptions) *tab {
	tb.Helper()
	if _, err := os.Stat(filepath.Join(browserFiles, "axe-core", "package")); err != nil {
		tb.Skipf("needs Playwright's driver and axe-core, which `make test` fetches: %v", err)
	}
	browser, err := chromium()
	if err != nil && strings.Contains(err.Error(), "Executable doesn't exist") {
		tb.Skipf("needs Chromium: %v", err)
	}
	check(tb, err)
	if options.Locale == nil {
		options.Locale = new("en-US")
	}
	options.ReducedMotion = playwright.ReducedMotionReduce
	profile, err := browser.NewContext(options)
	check(tb, err)
	profile.SetDefaultTimeout(patience)
	page, err := profile.NewPage()
	check(tb, err)
	t := &tab{tb: tb, page: page}
	t.watch()
	return t
}

// watch collects faults until the test ends, and closes the tab then.
func (t *tab) watch() {
	var faults sync.Map
	t.page.OnPageError(func(err error) { faults.Store("a script threw: "+err.Error(), true) })
	t.page.OnConsole(func(message playwright.ConsoleMessage) {
		if strings.Contains(message.Text(), "Content Security Policy") {
			faults.Store(message.Text(), true)
		}
	})
	t.page.OnRequest(func(request playwright.Request) {
		if url := request.URL(); strings.HasPrefix(url, "http") && !strings.HasPrefix(url, "http://127.0.0.1:") {
			faults.Store("a request left the machine: "+url, true)
		}
	})
	t.tb.Cleanup(func() {
		check(t.tb, t.page.Context().Close())
		for fault := range faults.Range {
			t.tb.Error(fault)
		}
	})
}

// signIn follows the link on the last line of a command's output.
func (t *tab) signIn(output string) {
	t.tb.Helper()
	words := strings.Fields(output)
	origin, query, _ := strings.Cut(words[len(words)-1], "/signin")
	t.origin = origin
	t.visit("/signin" + query)
}

func (t *tab) visit(path string) {
	t.tb.Helper()
	_, err := t.page.Goto(t.origin + path)
	check(t.tb, err)
}

// find returns the first visible element that a Playwright selector matches.
func (t *tab) find(selector string) playwright.Locator {
	return t.page.Locator(selector + " >> visible=true").First()
}

// click presses the button or follows the link with that name, in the open dialog if there is one.
func (t *tab) click(name string) {
	t.tb.Helper()
	named := func(role playwright.AriaRole) playwright.Locator {
		return t.front().GetByRole(role, playwright.LocatorGetByRoleOptions{Name: name, Exact: new(true)})
	}
	t.mouseClick(named("button").Or(named("link")).Last(), 1)
}

// mouseClick points at an element, and presses and releases the mouse there a number of
// times. Playwright's own Click would follow an element that moves away, as no user does.
func (t *tab) mouseClick(element playwright.Locator, times int) {
	t.tb.Helper()
	check(t.tb, element.WaitFor())
	t.miss("body.loading", "")
	check(t.tb, element.Hover())
	for n := 1; n <= times; n++ {
		check(t.tb, t.page.Mouse().Down(playwright.MouseDownOptions{ClickCount: &n}))
		check(t.tb, t.page.Mouse().Up(playwright.MouseUpOptions{ClickCount: &n}))
	}
}

func (t *tab) front() playwright.Locator {
	return t.page.Locator("dialog[open], body:not(:has(dialog[open]))")
}

// fill types into the field with that name attribute.
func (t *tab) fill(name, text string) {
	t.tb.Helper()
	check(t.tb, t.find(`[name="`+name+`"]`).Fill(text))
}

// choose picks an option, by its value or its label, of the select with that name attribute.
func (t *tab) choose(name, option string) {
	t.tb.Helper()
	_, err := t.front().Locator(`select[name="` + name + `"] >> visible=true`).Last().SelectOption(playwright.SelectOptionValues{ValuesOrLabels: &[]string{option}})
	check(t.tb, err)
}

func (t *tab) press(keys ...string) {
	t.tb.Helper()
	for _, key := range keys {
		check(t.tb, t.page.Keyboard().Press(key))
	}
}

// see waits until an element is visible that matches the selector and holds the text.
func (t *tab) see(selector, text string) {
	t.tb.Helper()
	t.await(selector, text, playwright.WaitForSelectorStateAttached)
}

// miss waits until see would find nothing.
func (t *tab) miss(selector, text string) {
	t.tb.Helper()
	t.await(selector, text, playwright.WaitForSelectorStateDetached)
}

func (t *tab) await(selector, text string, state *playwright.WaitForSelectorState) {
	t.tb.Helper()
	matches := t.page.Locator(selector+" >> visible=true", playwright.PageLocatorOptions{HasText: text})
	if err := matches.First().WaitFor(playwright.LocatorWaitForOptions{State: state}); err != nil {
		shown, _ := t.page.Locator("body").InnerText()
		t.tb.Fatalf("%s with %q is not %s at %s: %v\n%.3000s", selector, text, *state, t.page.URL(), err, shown)
	}
}

// script evaluates JavaScript whose value is a string.
func (t *tab) script(source string) string {
	t.tb.Helper()
	value, err := t.page.Evaluate(source)
	check(t.tb, err)
	text, _ := value.(string)
	return text
}

// wantInView fails unless an element is wholly in the window, and nothing lies over its middle.
func (t *tab) wantInView(selector string) {
	t.tb.Helper()
	inView, err := t.find(selector).Evaluate(`element => {
		const box = element.getBoundingClientRect();
		const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
		return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight && element.contains(onTop);
	}`, nil)
	check(t.tb, err)
	if inView != true {
		t.tb.Errorf("%s is not in view at %s", selector, t.page.URL())
	}
}

// audit fails for each serious finding of axe-core, and for a page wider than its window.
func (t *tab) audit() {
	t.tb.Helper()
	t.miss(".skeleton, .htmx-request", "")
	axe, err := os.ReadFile(filepath.Join(browserFiles, "axe-core", "package", "axe.min.js"))
	check(t.tb, err)
	if t.script("typeof axe") == "undefined" {
		t.script(string(axe) + `;""`)
	}
	var findings []string
	check(t.tb, json.Unmarshal([]byte(t.script(`axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => JSON.stringify([
		...violations.filter(v => ["serious", "critical"].includes(v.impact)).map(v => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary),
		...[...document.querySelectorAll("html, main, .page-body")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.tagName + " overflows"),
	]))`)), &findings))
	for _, finding := range findings {
		t.tb.Errorf("%s: %s", t.page.URL(), finding)
	}
}

// open follows the link of the memory, session or project whose item holds a text.
func (t *tab) open(text string) {
	t.tb.Helper()
	t.mouseClick(t.item(text).Locator("[data-item-link]"), 1)
}

// item returns the row or card that holds a text.
func (t *tab) item(text string) playwright.Locator {
	return t.page.Locator("[data-item]", playwright.PageLocatorOptions{HasText: text}).First()
}

// clickIn is click within the item that holds a text.
func (t *tab) clickIn(text, name string) {
	t.tb.Helper()
	t.mouseClick(t.item(text).GetByRole("button", playwright.LocatorGetByRoleOptions{Name: name, Exact: new(true)}), 1)
}

// toasted waits for an action's toast, and for the page that follows it.
func (t *tab) toasted(text string) {
	t.tb.Helper()
	t.see(".toast", text)
	t.miss("body.loading", "")
}
