package e2e

import (
	"testing"

	"jiyi/core/memory"
)

const reviewCount = `.navigation a[href^="/review"] .count`

func TestReviewingWhatASessionLeft(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tab := m.dashboard("/review")
	tab.see(".empty", "Nothing to review")
	tab.audit()

	s := m.newSession()
	s.turn("From now on, always use pnpm.", "OK.")
	tab.see(".arrival", "always use pnpm") // with no reload
	s.turn("测试环境的数据库端口是 5433。", "好的。")
	s.turn("We decided to use zod instead of yup, because it infers types.", "OK.")
	tab.see(".arrival:first-child", "zod")
	tab.see(reviewCount, "3")

	tab.press("j", "y")
	tab.see(".arrival:focus", "5433")
	tab.press("e")
	tab.see("textarea[name=body]:focus", "")
	tab.fill("body", "测试环境的数据库端口是 5434。")
	tab.press("Control+Enter")
	tab.see(".arrival:focus", "pnpm")
	tab.press("d")
	tab.see(".empty", "Nothing to review")

	briefing := m.run("context")
	wantIn(t, briefing, "zod", "5434")
	wantNotIn(t, briefing, "pnpm", "5433")
}

func TestKeepingAWholeImportAtOnce(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.fill("code", 7)
	tab := m.dashboard("/review")
	tab.see(".backlog", "70 new memories")
	tab.click("Keep them all")
	tab.see(".empty", "Nothing to review")
	tab.click("Undo")
	tab.see(reviewCount, "70")
}

func TestTidyingFromReview(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.importMemories(
		memory.Memory{Body: "The export needs a byte order mark", Files: []string{"gone/export.go"}, Created: daysAgo(30)},
		memory.Memory{Body: "Mail goes out in batches", Files: []string{"gone/mail.go"}, Created: daysAgo(30)},
	)
	m.run("add", "The API listens on port 8080")
	m.run("add", "The API listens on port 9090")
	tab := m.dashboard("/review/tidy")
	tab.click("Tidy now")
	tab.toasted("New proposals: 3")
	tab.click("To review")
	tab.see(reviewCount, "3")
	tab.see(".question", "Contradiction")
	tab.audit()

	tab.clickIn("byte order mark", "Accept")
	tab.miss(".question", "byte order mark")
	tab.clickIn("Mail goes out", "Dismiss")
	tab.miss(".question", "Mail goes out")
	tab.see(".side:has(.badge.warning)", "8080")
	tab.clickIn("8080", "Retire the other")
	tab.miss(".question", "")
	listed := m.run("list")
	wantIn(t, listed, "8080", "Mail goes out")
	wantNotIn(t, listed, "9090", "byte order mark")

	tab.click("Undo")
	tab.toasted("Brought back 1 memory. The proposal is open again.")
	tab.see(".question", "8080")
	tab.click("Tidy log")
	tab.clickIn("byte order mark", "Undo this run")
	tab.see(".arrival:has-text('byte order mark')", "Since undone")
	wantIn(t, m.run("list"), "9090", "byte order mark")

	// Undoing the run that only proposed withdraws what is open of it.
	tab.clickIn("Retired: 0.", "Undo this run")
	tab.toasted("Withdrew")
	wantNotIn(t, m.run("tidy", "proposals"), "byte order mark")
}

func TestSettlingWhatTwoMachinesChanged(t *testing.T) {
	t.Parallel()
	desk, laptop := newMachine(t).withRepositories(), newMachine(t).withRepositories()
	desk.write(".gitconfig", "[user]\nname = desk\nemail = desk@example.com\n")
	remote := desk.folder("memory.git")
	check(t, desk.command("git", "init", "--bare", remote).Run())
	ports, hosts := ask[memory.Memory](desk, "add", "--global", "The port is 5432").ID, ask[memory.Memory](desk, "add", "--global", "The host is alpha").ID
	for _, m := range []*machine{desk, laptop} {
		m.run("sync", "--global", "--remote", remote, "--yes")
	}
	for m, texts := range map[*machine][2]string{desk: {"The port is 5433", "The host is beta"}, laptop: {"The port is 6000", "The host is gamma"}} {
		m.run("edit", ports, "--body", texts[0])
		m.run("edit", hosts, "--body", texts[1])
	}
	desk.run("sync")
	laptop.run("sync")

	tab := laptop.dashboard("/review")
	tab.see(reviewCount, "2")
	tab.see(".side:has-text('5433')", "desk, by sync")
	tab.see(".side:has-text('5433') + .side", "6000")
	tab.audit()
	check(t, tab.find(".side:has-text('6000') button").Click())
	tab.miss(".question", "port")
	tab.clickIn("gamma", "Keep both")
	tab.see(".empty", "Nothing to review")

	tab.click("Memories")
	tab.see(".memory-row:has-text('beta') .row-author", "desk")
	tab.see(".memory-row", "gamma")
	tab.see(".memory-row", "6000")
	tab.miss(".memory-row", "5433")
}
