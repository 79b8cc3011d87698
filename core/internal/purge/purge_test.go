package purge

import (
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const (
	vendorPrompt = "We decided to buy from Zyxquorbel, because it is cheaper."
	vendorBody   = "The vendor is Zyxquorbel."
)

// filled returns a store with two sessions. Each record's id says what it is.
func filled(t *testing.T) *store.Store {
	t.Helper()
	s := storetest.Open(t)
	p := storetest.Project(t, s, "app").ID
	check(t, s.SaveSession(memory.Session{ID: "first", Project: p, Title: "We decided to buy from Zyxq…"}))
	check(t, s.SaveSession(memory.Session{ID: "second", Project: p, Title: "Sign the builds"}))
	for _, e := range []memory.Exchange{
		{ID: "e-vendor", Session: "first", Prompt: vendorPrompt},
		{ID: "e-signing", Session: "first", Prompt: "Builds are signed."},
		{ID: "e-signing-again", Session: "second", Prompt: "Sign the builds", Errors: []string{`key "a\b" is missing`}},
	} {
		e.Project = p
		check(t, s.SaveExchange(e))
	}
	for _, m := range []memory.Memory{
		{ID: "vendor", Session: "first", Body: vendorBody, Sources: []string{"e-vendor"}},
		{ID: "draft", Session: "first", Body: vendorPrompt, Sources: []string{"e-vendor", "e-signing"}, State: memory.Superseded, SupersededBy: "vendor"},
		{ID: "dropped", Session: "first", Body: "It is cheaper.", Sources: []string{"e-vendor"}, State: memory.Superseded},
		{ID: "predecessor", Body: "We build it ourselves.", State: memory.Superseded, SupersededBy: "vendor"},
		{ID: "sibling", Session: "first", Body: "Money is short.", Sources: []string{"e-vendor"}},
		{ID: "progress", Session: "first", Kind: memory.Progress, Body: "Done: chose.", Sources: []string{"e-vendor", "e-signing"}},
		{ID: "signing", Session: "first", Body: "Builds are signed.", Sources: []string{"e-signing", "e-signing-again"}},
		{ID: "quoting", Session: "second", Body: "As noted: " + vendorBody},
		{ID: "own", Session: "second", Body: "Mine: " + vendorBody, Origin: memory.ByUser},
		{ID: "edited", Body: "Ask ZYXQUORBEL."},
		{ID: "edited", Body: "Ask the vendor."},
	} {
		m.Project = p
		storetest.Memory(t, s, m)
	}
	for _, i := range []memory.Injection{
		{ID: "i-prompt", Session: "first", Prompt: vendorPrompt[:30]},
		{ID: "i-other-prompt", Session: "first", Prompt: "Builds are signed."},
		{ID: "i-vendor", Session: "second", Items: []memory.Injected{{Memory: "vendor"}}},
		{ID: "i-edited", Session: "second", Items: []memory.Injected{{Memory: "edited", Evidence: memory.Evidence{Matched: []string{"zyxquorbel"}}}}},
	} {
		i.Project = p
		check(t, s.SaveInjection(i))
	}
	return s
}

// records lists all that a purge can erase.
func records(t *testing.T, s *store.Store) (names []string) {
	t.Helper()
	memories, err := s.Memories(memory.Filter{})
	check(t, err)
	for _, m := range memories {
		names = append(names, m.ID)
	}
	versions, err := s.Versions("edited")
	if check(t, err); len(versions) == 2 {
		names = append(names, "v-edited")
	}
	injections, err := s.Injections(memory.InjectionFilter{})
	check(t, err)
	for _, i := range injections {
		if i.Prompt != "" || slices.ContainsFunc(i.Items, func(item memory.Injected) bool { return item.Memory == "vendor" || item.Matched != nil }) {
			names = append(names, i.ID)
		}
	}
	for _, id := range []string{"first", "second"} {
		exchanges, err := s.Exchanges(id)
		check(t, err)
		for _, e := range exchanges {
			names = append(names, e.ID)
		}
		session, err := s.Session(id)
		if check(t, err); session.Title != "" {
			names = append(names, "title-"+id)
		}
	}
	slices.Sort(names)
	return names
}

func TestWhatAPurgeErases(t *testing.T) {
	for name, c := range map[string]struct {
		request memory.Purge
		erased  string
	}{
		"a memory":        {memory.Purge{Memories: []string{"vend"}}, "draft dropped e-vendor i-prompt i-vendor progress quoting title-first vendor"},
		"one by itself":   {memory.Purge{Memories: []string{"predecessor"}}, "predecessor"},
		"a session":       {memory.Purge{Session: "fir"}, "draft dropped e-signing e-vendor i-other-prompt i-prompt i-vendor progress sibling title-first vendor"},
		"a text":          {memory.Purge{Text: "zyxquorbel"}, "draft dropped e-vendor i-edited i-prompt i-vendor own progress quoting title-first v-edited vendor"},
		"a text, folded":  {memory.Purge{Text: "ＳＩＧＮ  the\nbuilds"}, "e-signing-again title-second"},
		"a text in JSON":  {memory.Purge{Text: `"a\b" is`}, "e-signing-again title-second"},
		"a text, no glob": {memory.Purge{Text: "Zyx%r_el"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := filled(t)
			before := records(t, s)
			plan, err := New(s, c.request)
			check(t, err)
			told, err := plan.Describe()
			if check(t, err); !slices.Equal(records(t, s), before) {
				t.Error("planning changed the store")
			}
			check(t, plan.Apply())

			after := records(t, s)
			erased := slices.DeleteFunc(before, func(name string) bool { return slices.Contains(after, name) })
			if got := strings.Join(erased, " "); got != c.erased {
				t.Errorf("erased %s\nwant   %s", got, c.erased)
			}
			if n := len(told.Memories) + told.Versions + told.Exchanges + told.Injections + told.Sessions; n != len(erased) {
				t.Errorf("the preview counted %d of %d: %+v", n, len(erased), told)
			}
		})
	}
}

func TestWhatIsErasedCannotBeStoredAgain(t *testing.T) {
	s := filled(t)
	m, err := s.Memory("vendor")
	check(t, err)
	plan, err := New(s, memory.Purge{Session: "first"})
	check(t, err)
	check(t, plan.Apply())
	session, _ := s.Session("first")
	_, err = s.SaveMemory(m, memory.ByRules)
	if !session.Forgotten || memory.CodeOf(err) != memory.Conflict || memory.CodeOf(s.SaveExchange(memory.Exchange{ID: "e-vendor"})) != memory.Conflict {
		t.Errorf("got %+v, %v", session, err)
	}
}

func TestADoubtfulRequestIsRefused(t *testing.T) {
	s := filled(t)
	for _, request := range []memory.Purge{{Text: "the"}, {Text: "        "}, {Memories: []string{"vendor"}, Also: []string{"signing"}}, {Memories: []string{"vendor", "missing"}}, {Memories: []string{"dr"}}, {Memories: []string{""}}, {Session: "third"}} {
		if _, err := New(s, request); err == nil || memory.CodeOf(err) == memory.Internal {
			t.Errorf("%+v gave %v", request, err)
		}
	}
}
