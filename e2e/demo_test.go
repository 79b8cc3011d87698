package e2e

import (
	"bufio"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"jiyi/internal/testkit"

	"github.com/playwright-community/playwright-go"
)

// demo runs `jiyi demo` up to its sign-in link. Calling end sends it a signal,
// and waits for a clean exit.
func (m *machine) demo() (printed string, end func(os.Signal)) {
	m.tb.Helper()
	cmd := m.command(binary, "demo", "--no-open")
	stdout, err := cmd.StdoutPipe()
	check(m.tb, err)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	check(m.tb, cmd.Start())
	end = func(signal os.Signal) {
		if cmd.ProcessState == nil {
			_ = cmd.Process.Signal(signal) // Wait tells if it had ended already
			if err := cmd.Wait(); err != nil {
				m.tb.Errorf("jiyi demo: %v\n%s", err, &stderr)
			}
		}
	}
	m.tb.Cleanup(func() { end(os.Interrupt) })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if printed += lines.Text() + "\n"; strings.HasPrefix(lines.Text(), "http://") {
			return printed, end
		}
	}
	m.tb.Fatal("jiyi demo printed no link:\n", printed)
	return "", nil
}

// everyPath lists all that is under the machine's home.
func (m *machine) everyPath() (paths []string) {
	check(m.tb, filepath.WalkDir(m.home, func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	}))
	return paths
}

func TestDemoBriefsAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		m := newMachine(t)
		before := m.everyPath()
		printed, end := m.demo()
		wantIn(t, printed, "Send the refund email", "integer cents", "最多重试 3 次", "keywords only")
		wantNotIn(t, printed, "pnpm")         // the other project's
		wantNotIn(t, printed, "We use Redis") // kept in Review, and replaced since

		link := strings.Fields(printed)
		origin, _, _ := strings.Cut(link[len(link)-1], "/signin")
		if !answers(origin) {
			t.Error("the demo's server does not answer")
		}
		end(signal)
		if after := m.everyPath(); !slices.Equal(before, after) {
			t.Errorf("after %v the home folder holds\n%q, and before\n%q", signal, after, before)
		}
		if answers(origin) {
			t.Errorf("the demo's server outlives %v", signal)
		}
	}
}

func TestDemoShowsNothingOfTheUsers(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "A note of my own")
	printed, _ := m.demo()
	tab := newTab(t, playwright.BrowserNewContextOptions{})
	tab.signIn(printed)
	tab.see(".playbook-line", "integer cents")
	tab.click("Repeats")
	tab.see(".repeat:has-text('DATABASE_URL')", "Stopped")
	tab.see(".repeat:has-text('co-author')", "Goes on although injected")
	tab.click("Timeline")
	tab.see(".work-day article:has-text('Partial refunds')", "Claude Code")
	tab.see(".work-day article:has-text('Valkey')", "Codex")
	tab.click("Overview")
	tab.see(".check.good", "Hooks")
	wantNotIn(t, tab.script("document.body.innerText"), m.data, m.claude, m.dir)
	tab.click("Memories")
	tab.see(".memory-row", "以后都用 pnpm")
	tab.miss(".memory-row", "A note of my own")
}

func TestEveryPageIsAccessible(t *testing.T) {
	t.Parallel()
	auditEveryPage(t, playwright.BrowserNewContextOptions{Locale: new("en-US"), ColorScheme: playwright.ColorSchemeLight})
}

func TestEveryPageIsAccessibleInChineseDarkAndNarrow(t *testing.T) {
	testkit.FullOnly(t)
	t.Parallel()
	auditEveryPage(t, playwright.BrowserNewContextOptions{
		Locale: new("zh-CN"), ColorScheme: playwright.ColorSchemeDark, Viewport: &playwright.Size{Width: 360, Height: 720},
	})
}

func auditEveryPage(t *testing.T, options playwright.BrowserNewContextOptions) {
	t.Helper()
	printed, _ := newMachine(t).demo()
	tab := newTab(t, options)
	tab.signIn(printed)
	// Going as a link does keeps the document, and axe-core in it.
	follow := func(path string) {
		tab.script(`htmx.ajax("GET", ` + quote(path) + `, {target: "#app", push: "true"}).then(() => "", () => "")`)
	}
	pages := tab.script(`[...document.querySelectorAll(".navigation a")].map(a => a.pathname).join(" ")`)
	for _, path := range append(strings.Fields(pages), "/review/tidy", "/settings/distiller", "/memories/new", "/no-such-page", "/memories?q="+url.QueryEscape("扣款")) {
		follow(path)
		tab.audit()
	}
	tab.open("线上有用户被重复扣款了")
	tab.see(".panel", "event_id")
	tab.audit()
	tab.press("?")
	tab.see("dialog", "Esc")
	tab.audit()
	tab.press("Escape")
	follow("/sessions")
	tab.open("Partial refunds")
	tab.see(".command", "--resume")
	tab.audit()
}
