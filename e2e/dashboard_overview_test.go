package e2e

import "testing"

func TestTheOverviewLeadsFromNothingToTheFirstMemories(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/")
	tab.see(".welcome", "Connect Claude Code")
	tab.see(".check.danger:first-child", "jiyi init")
	tab.audit()
	for _, path := range []string{"/memories", "/sessions", "/tuning", "/review/tidy"} {
		tab.visit(path)
		tab.see(".empty", "")
		tab.audit()
	}

	tab.visit("/")
	m.newSession().turn("From now on, always use pnpm.", "OK.")
	tab.see(".projects tr", "app") // with no reload
	m.in(m.folder("code/blog")).run("add", "A note of the blog")
	m.newSession().start()
	m.run("flush")
	tab.visit("/")
	tab.see(".chart:has-text('New memories') strong", "2")
	tab.see(".figures div:has-text('Times recalled') dd", "1")

	tab.open("blog")
	tab.see(".memory-row:only-child", "A note of the blog")
	tab.see(".switcher summary", "blog")
}
