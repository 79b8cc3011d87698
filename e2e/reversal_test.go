package e2e

import (
	"fmt"
	"testing"

	"jiyi/core/memory"
)

func TestAReversedMemoryIsHeldBackUntilTheUserDecides(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, c := range []struct{ older, newer, prompt string }{
		{"we'll use zod instead of yup", "we're going back to yup", "zod or yup?"},
		{"数据库端口是 5432", "端口改成 6543 了", "数据库端口是多少"},
	} {
		older, newer := ask[memory.Memory](m, "add", c.older), ask[memory.Memory](m, "add", c.newer)
		m.run("flush")
		for _, given := range []string{m.newSession().start(), m.run("context", "--prompt", c.prompt)} {
			wantIn(t, given, memory.ShortID(newer.ID))
			wantNotIn(t, given, memory.ShortID(older.ID))
		}
		for _, found := range ask[[]memory.Candidate](m, "search", c.older) {
			if heldBack := found.Verdict == memory.HeldBack; heldBack != (found.ID == older.ID) {
				t.Errorf("%q is %s", found.Body, found.Verdict)
			}
		}
		wantIn(t, m.run("tidy", "proposals"), memory.ShortID(older.ID)+" is held back")
		wantIn(t, m.pages("/review"), "held back until you decide")

		m.run("tidy", "dismiss", ask[[]memory.Proposal](m, "tidy", "proposals")[0].ID)
		wantIn(t, m.newSession().start(), memory.ShortID(older.ID), memory.ShortID(newer.ID))
	}
}

func TestAReplacementIsFoundByTheOldSubject(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withModel()
	for i, older := range []string{"we use Memcached as the cache", "缓存我们用 Memcached"} {
		project := m.in(m.folder(fmt.Sprint("project", i)))
		project.run("add", "Commit messages are in English.")
		project.run("add", older)
		newer := ask[memory.Memory](project, "add", "replaced Memcached with Redis")
		wantFound := func() {
			t.Helper()
			project.run("flush")
			for _, prompt := range []string{"which cache", "缓存用的什么"} {
				given := project.run("context", "--prompt", prompt)
				wantIn(t, given, memory.ShortID(newer.ID), "] replaced Memcached with Redis")
				wantNotIn(t, given, older)
			}
		}
		wantFound() // while the older one is held back
		project.run("tidy", "accept", ask[[]memory.Proposal](project, "tidy", "proposals")[0].ID)
		wantFound()
	}
}

func TestNotesThatDifferInOrderOrASignAreAllKept(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	s := m.newSession()
	notes := []string{"先备份再删除", "先删除再备份", "状态码 == 503 时重试", "状态码 != 503 时重试"}
	for _, note := range notes {
		wantIn(t, s.confirmation("记住："+note), note)
		s.turn("记住："+note, "好的。")
	}
	m.run("tidy")
	wantIn(t, m.run("list", "--kind", "note"), notes...)
}
