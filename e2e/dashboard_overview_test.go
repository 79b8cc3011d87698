package e2e

import "testing"

func TestTheOverviewLeadsFromNothingToTheFirstMemories(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/")
	tab.see(".welcome", "Connect your agents")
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

func TestProjectsOfOneNameAreToldApart(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.in(m.folder("work/api")).run("add", "A note from work")
	m.in(m.folder("hobby/api")).run("add", "A note from home")
	tab := m.dashboard("/memories")
	tab.see(".memory-row:has-text('from work')", "api (work)")
	tab.see(".memory-row:has-text('from home')", "api (hobby)")
}

func TestALostSignInIsNoOutage(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/settings")
	check(t, tab.page.Context().ClearCookies())
	tab.see(".signed-out", "no longer signed in")
	tab.miss(".offline", "")
}
