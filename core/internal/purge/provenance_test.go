package purge

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func erase(t *testing.T, s *store.Store, request memory.Purge) memory.Erasure {
	t.Helper()
	plan, err := New(s, request)
	check(t, err)
	erasure, err := plan.Describe()
	check(t, err)
	erasure.Related, _, err = plan.Related()
	check(t, err)
	check(t, plan.Apply())
	return erasure
}

func wantGone(t *testing.T, s *store.Store, text string) {
	t.Helper()
	found, err := s.Holding(text)
	if check(t, err); len(slices.Concat(found.Memories, found.Versions, found.Exchanges, found.Injections, found.Sessions)) > 0 {
		t.Errorf("%q is still in %+v", text, found)
	}
}

// states lists each memory's id with its state, in order.
func states(t *testing.T, s *store.Store) string {
	t.Helper()
	memories, err := s.Memories(memory.Filter{})
	check(t, err)
	var all []string
	for _, m := range memories {
		all = append(all, m.ID+":"+string(m.State))
	}
	slices.Sort(all)
	return strings.Join(all, " ")
}

func TestAChanceMatchIsListedAndErasedOnlyOnRequest(t *testing.T) {
	for _, also := range [][]string{nil, {"other", "e-run"}} {
		s := storetest.Open(t)
		app, shop := storetest.Project(t, s, "app").ID, storetest.Project(t, s, "shop").ID
		storetest.Memory(t, s, memory.Memory{ID: "note", Project: app, Body: "测试", Origin: memory.ByUser})
		storetest.Memory(t, s, memory.Memory{ID: "other", Project: shop, Body: "集成测试要先启动 redis"})
		check(t, s.SaveSession(memory.Session{ID: "s", Project: app}))
		check(t, s.SaveExchange(memory.Exchange{ID: "e-run", Project: app, Session: "s", Prompt: "跑一下测试"}))
		check(t, s.SaveInjection(memory.Injection{Project: app, Session: "s", Items: []memory.Injected{{Memory: "note"}, {Memory: "kept"}}}))

		erasure := erase(t, s, memory.Purge{Memories: []string{"note"}, Also: also})
		if logged, err := s.Injections(memory.InjectionFilter{}); err != nil || len(logged) != 1 || !slices.Equal(logged[0].MemoryIDs(), []string{"kept"}) {
			t.Errorf("the log is %+v, %v", logged, err)
		}
		if also != nil {
			wantGone(t, s, "测试")
			continue
		}
		want := []memory.RelatedRecord{
			{ID: "other", Project: shop, ProjectName: "shop", Reason: memory.WordsInMemory, Excerpt: "集成测试要先启动 redis"},
			{ID: "e-run", Project: app, ProjectName: "app", Reason: memory.WordsInExchange, Excerpt: "跑一下测试"},
		}
		if _, err := s.Exchange("e-run"); err != nil || states(t, s) != "other:active" || !slices.Equal(erasure.Related, want) {
			t.Errorf("left %s, %v, and listed %+v", states(t, s), err, erasure.Related)
		}
	}
}

func TestATitleGoesWithTheExchangeThatItIsMadeOf(t *testing.T) {
	for _, c := range []struct{ title, source, want string }{
		{"We decided to bank with Marmalade Trust.", "second", ""},
		{"Marmalade Trust 开户", "second", ""},
		{"An agent's own words", "first", ""},
		{"Tidy the imports", "second", "Tidy the imports"},
	} {
		s := storetest.Open(t)
		p := storetest.Project(t, s, "app").ID
		check(t, s.SaveSession(memory.Session{ID: "s", Project: p, Title: c.title}))
		check(t, s.SaveExchange(memory.Exchange{ID: "first", Project: p, Session: "s", Prompt: "hello"}))
		check(t, s.SaveExchange(memory.Exchange{ID: "second", Project: p, Session: "s", Prompt: "ok, we decided to bank with Marmalade Trust"}))
		storetest.Memory(t, s, memory.Memory{ID: "bank", Project: p, Session: "s", Body: "The bank is chosen.", Sources: []string{c.source}})
		erase(t, s, memory.Purge{Memories: []string{"bank"}})
		if session, err := s.Session("s"); err != nil || session.Title != c.want {
			t.Errorf("%+v: the title is %q, %v", c, session.Title, err)
		}
	}
}

func TestErasingFollowsMerges(t *testing.T) {
	bodies := map[string]string{"a": "Alpha is Quokka.", "b": "Beta is Wombat.", "c": "Gamma is Numbat."}
	for name, c := range map[string]struct {
		request memory.Purge
		left    string
	}{
		"the result":          {memory.Purge{Memories: []string{"merged-abc"}}, ""},
		"an original":         {memory.Purge{Memories: []string{"a"}}, "b:active c:active"},
		"its session":         {memory.Purge{Session: "session-a"}, "b:active c:active"},
		"a later original":    {memory.Purge{Memories: []string{"c"}}, "a:superseded b:superseded merged-ab:active"},
		"an earlier result":   {memory.Purge{Memories: []string{"merged-ab"}}, "c:active"},
		"a text of the merge": {memory.Purge{Text: "is quokka"}, "b:active c:active"},
	} {
		// A merge that was made here may be reworded. One from another machine has no record.
		for _, local := range []bool{true, false} {
			s := storetest.Open(t)
			p := storetest.Project(t, s, "app").ID
			successor := map[string]string{"a": "merged-ab", "b": "merged-ab", "c": "merged-abc", "merged-ab": "merged-abc"}
			for _, id := range slices.Sorted(maps.Keys(bodies)) {
				check(t, s.SaveSession(memory.Session{ID: "session-" + id, Project: p}))
				check(t, s.SaveExchange(memory.Exchange{ID: "e-" + id, Project: p, Session: "session-" + id, Prompt: bodies[id]}))
				storetest.Memory(t, s, memory.Memory{
					ID: id, Project: p, Session: "session-" + id, Sources: []string{"e-" + id}, Body: bodies[id],
					State: memory.Superseded, SupersededBy: successor[id],
				})
			}
			separator := map[bool]string{true: " And ", false: "\n\n"}[local]
			ab := bodies["a"] + separator + bodies["b"]
			storetest.Memory(t, s, memory.Memory{
				ID: "merged-ab", Project: p, Origin: memory.ByUser, Body: ab, Sources: []string{"e-a", "e-b"},
				State: memory.Superseded, SupersededBy: "merged-abc",
			})
			storetest.Memory(t, s, memory.Memory{
				ID: "merged-abc", Project: p, Origin: memory.ByUser, Body: ab + separator + bodies["c"], Sources: []string{"e-a", "e-b", "e-c"},
			})
			for part, result := range successor {
				if local {
					check(t, s.SaveMerge(part, result))
				}
			}

			erase(t, s, c.request)
			if got := states(t, s); got != c.left {
				t.Errorf("%s (local: %t) left %q, want %q", name, local, got, c.left)
			}
			for id, body := range bodies {
				if !strings.Contains(" "+c.left, " "+id+":") {
					wantGone(t, s, body)
				}
			}
		}
	}
}

func TestASuccessorStaysWithoutTheKeywordsThatItInherited(t *testing.T) {
	s := storetest.Open(t)
	p := storetest.Project(t, s, "app").ID
	storetest.Memory(t, s, memory.Memory{ID: "old", Project: p, Body: "Marmalade pays by cheque", State: memory.Superseded, SupersededBy: "new"})
	storetest.Memory(t, s, memory.Memory{ID: "new", Project: p, Body: "No more cheque", Keywords: []string{"marmalade", "cheque", "billing"}})
	erasure := erase(t, s, memory.Purge{Memories: []string{"old"}})
	wantGone(t, s, "Marmalade")
	successor, err := s.Memory("new")
	if err != nil || !slices.Equal(successor.Keywords, []string{"cheque", "billing"}) || len(erasure.Related) != 1 {
		t.Errorf("got %+v, %v, and listed %+v", successor, err, erasure.Related)
	}
}

func TestATextMatchesInTheCaseOfAnyScript(t *testing.T) {
	for stored, text := range map[string]string{"ПАРОЛЬ ТУТ": "пароль", "Große Straße": "GROSSE STRASSE", "E\u0301COLE": "école", "ΚΩΔΙΚΟΣ": "κωδικος"} {
		s := storetest.Open(t)
		storetest.Memory(t, s, memory.Memory{Project: memory.Global, Body: stored})
		if erase(t, s, memory.Purge{Text: text}); states(t, s) != "" {
			t.Errorf("%q does not erase %q", text, stored)
		}
	}
}
