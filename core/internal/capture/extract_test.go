package capture

import (
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func (r *rig) change(m memory.Memory, edit func(*memory.Memory)) {
	edit(&m)
	storetest.Memory(r.tb, r.store, m)
}

func (c *chat) given(m memory.Memory) *chat {
	c.rig.check(c.rig.store.SaveInjection(memory.Injection{Project: m.Project, Session: c.id, Items: []memory.Injected{{Memory: m.ID}}}))
	return c
}

func TestProgressIsOneMemoryUpdatedInPlaceUnlessProtected(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("add the invoice export").edit("export.go").assistant("Added the CSV export. Next steps: write its tests.")
	c.stop()
	first := r.only(memory.Progress, "CSV export", "Next: write its tests")
	c.user("now the PDF").edit("pdf.go").assistant("Added the PDF export.").stop()
	second := r.only(memory.Progress, "PDF export")
	if second.ID != first.ID || !second.Updated.After(first.Updated) {
		t.Errorf("first %+v\nsecond %+v", first, second)
	}
	r.change(second, func(m *memory.Memory) { m.Pinned = true })
	c.user("and XML").edit("xml.go").assistant("Added the XML export.").stop()
	if third := r.only(memory.Progress); third.Body != second.Body {
		t.Errorf("a pinned memory became %q", third.Body)
	}
}

func TestAStatementInASecondSession(t *testing.T) {
	for _, test := range []struct {
		first, second     string
		memories, sources int
	}{
		{"以后都用 pnpm", "好的，以后请使用 pnpm。", 1, 2},
		{"以后都用 pnpm", "以後都用 pnpm", 1, 2},
		{"Always use tabs", "from now on use tabs please", 1, 2},
		{decision, "我们决定用 PostgreSQL", 1, 2},
		{"以后用 pnpm，不要用 npm", "以后用 npm，不要用 pnpm", 2, 1},
		{"以后注释用中文", "以后注释用英文", 2, 1},
		{"We'll use Postgres instead of MySQL", "We'll use MySQL instead of Postgres", 2, 1},
		{"Always squash commits", "Never squash commits", 2, 1},
		{"不要用 npm，用 pnpm", "别用 npm, use pnpm", 1, 2},
		{"don't add comments", "Don't add comments!", 1, 2},
		{"don't add comments", "don't add tests", 0, 0},
		{"先别跑测试", "先别跑测试", 0, 0},
	} {
		t.Run(test.first+" then "+test.second, func(t *testing.T) {
			r := newRig(t)
			r.chat("a").user(test.first).stop()
			r.chat("b").user(test.second).stop()
			if got := r.memories(""); len(got) != test.memories || len(got) > 0 && len(got[0].Sources) != test.sources {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestACorrectionTwiceInOneSessionIsNoPreference(t *testing.T) {
	r := newRig(t)
	c := r.chat("a")
	c.user("don't add comments").stop()
	c.user("don't add comments").stop()
	r.none(memory.Preference)
}

func TestAScriptCreatesNoPreference(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("Always answer in JSON").user("记住：以后都用 pnpm").user(decision)
	c.attended = false
	c.stop()
	r.none(memory.Preference)
	r.only(memory.Note, "pnpm")
	r.only(memory.Decision)
}

func TestAnEchoIsDroppedAndRefreshesNothing(t *testing.T) {
	for name, exchange := range map[string][2]string{
		"in the same words": {"why does the pool time out?", finding},
		"reworded":          {"connections keep failing, why?", "That is because `rows` is never closed in `QueryUsers`. The fix is to add `defer rows.Close()`."},
		"in Chinese":        {"连接池为什么会超时", "原因是 `QueryUsers` 没有关闭 `rows`。解决办法是加上 `defer rows.Close()`。"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.chat("a").user("the pool times out").edit("pool.go").assistant(finding).stop()
			before := r.only(memory.Fix)
			report := r.chat("b").given(before).user(exchange[0]).assistant(exchange[1]).stop()
			if after := r.only(memory.Fix); report.Skipped[memory.SkipEcho] == 0 || report.Added > 0 || !after.Updated.Equal(before.Updated) || len(after.Sources) != 1 {
				t.Errorf("report %+v, memories %+v", report, r.memories(""))
			}
		})
	}
}

func TestANewFindingIsNoEcho(t *testing.T) {
	r := newRig(t)
	r.chat("a").user("the pool times out").edit("pool.go").assistant(finding).stop()
	c := r.chat("b").given(r.only(memory.Fix)).user("the pool times out again").edit("tx.go")
	c.assistant("This time the cause is a transaction left open in `QueryUsers`. I added a rollback on error.").stop()
	if got := r.memories(memory.Fix); len(got) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestWhatWasForgottenStaysSo(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user(decision).user("add the export").edit("a.go").assistant("Added the CSV export.")
	c.stop()
	for _, m := range r.memories("") {
		r.change(m, func(m *memory.Memory) { m.State = memory.Forgotten })
	}
	c.user("and PDF too").edit("b.go").assistant("Added the PDF export.").stop()
	r.chat("b").user(decision).stop()
	if active, err := r.store.Memories(memory.Filter{State: memory.Active}); err != nil || len(active) > 0 {
		t.Errorf("active: %+v, %v", active, err)
	}
}

func TestWhatWasErasedStaysSo(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("the pool times out").edit("pool.go").assistant(finding)
	c.stop()
	r.check(r.store.Erase(store.Selection{Memories: []string{r.only(memory.Fix).ID, r.only(memory.Progress).ID}, Exchanges: []string{"a-1"}}))

	c.assistant("That was all.").user("add the export").edit("a.go").assistant("Added the CSV export.").stop()
	r.chat("fork").write(c.text()).stop()
	if got := slices.Concat(c.exchanges(), r.chat("fork").exchanges()); len(got) != 1 || got[0].Prompt != "add the export" || len(r.memories("")) > 0 {
		t.Errorf("exchanges %+v, memories %+v", got, r.memories(""))
	}
}

func TestANoteSavedByTheHookGainsItsSource(t *testing.T) {
	const prompt = "记住：部署前要先跑 make migrate"
	r := newRig(t)
	p, err := r.projects.Ensure(r.folder)
	r.check(err)
	session := memory.Session{ID: "a", Project: p.ID, Attended: true}
	result, err := r.Remember(session, prompt)
	if err != nil || result.Outcome != distill.Added || result.Memory.Origin != memory.ByUser {
		t.Fatalf("Remember() = %+v, %v", result, err)
	}
	r.change(result.Memory, func(m *memory.Memory) { m.Body = "edited meanwhile" })

	r.chat("a").given(result.Memory).user(prompt).assistant("记住了：部署前要先跑 make migrate。").stop()
	if m := r.only(""); m.ID != result.Memory.ID || m.Body != "edited meanwhile" || !slices.Equal(m.Sources, []string{"a-1"}) {
		t.Errorf("got %+v", m)
	}
}

func TestANoteOverTheLimitIsRefusedNotCut(t *testing.T) {
	r := newRig(t)
	prompt := "remember: " + strings.Repeat("long text ", 10_000)
	if _, err := r.Remember(memory.Session{ID: "a"}, prompt); memory.CodeOf(err) != memory.Invalid {
		t.Errorf("Remember() gave %v", err)
	}
	if report := r.chat("a").user(prompt).stop(); report.Added > 0 || report.Skipped[memory.SkipTooLong] != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestProgressGoesOnAfterItWasKeptOrArchivedByTidying(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("add the invoice export").edit("export.go").assistant("Added the CSV export.")
	c.stop()
	m := r.only(memory.Progress)
	m.State, m.Reviewed = memory.Archived, true
	_, err := r.store.SaveMemory(m, memory.ByTidy)
	r.check(err)
	c.user("now the PDF").edit("pdf.go").assistant("Added the PDF export.").stop()
	if m = r.only(memory.Progress, "PDF export"); m.State != memory.Active {
		t.Errorf("got %+v", m)
	}
}

func TestANoteThatWasArchivedIsBackWhenSaidAgain(t *testing.T) {
	r := newRig(t)
	p, err := r.projects.Ensure(r.folder)
	r.check(err)
	for range 2 {
		result, err := r.Remember(memory.Session{ID: "a", Project: p.ID, Attended: true}, "remember: staging resets on Sundays")
		if err != nil || result.Memory.State != memory.Active {
			t.Fatalf("Remember() = %+v, %v", result, err)
		}
		r.change(result.Memory, func(m *memory.Memory) { m.State = memory.Archived })
	}
}

func TestOneNameInTheOtherLanguageMakesNoEcho(t *testing.T) {
	r := newRig(t)
	r.chat("a").user("We use Redis for sessions.").stop()
	r.chat("b").given(r.only(memory.Fact)).user("登录一直报错").assistant("原因是 Redis 的连接数上限太小，高峰期连接被拒绝。建议把上限调大。").stop()
	r.only(memory.Fix, "连接数上限")
}
