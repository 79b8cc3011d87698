package move

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// scratchHome makes a home folder with some folders in it.
func scratchHome(tb testing.TB, folders ...string) string {
	tb.Helper()
	home := project.Canonical(tb.TempDir())
	tb.Setenv("HOME", home)
	for _, folder := range folders {
		must(tb, os.MkdirAll(filepath.Join(home, folder), 0o700))
	}
	return home
}

func TestRules(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	home := scratchHome(t, "src/"+composed, "real")
	must(t, os.Symlink(home+"/real", home+"/link"))
	for _, tc := range []struct{ from, to, folder, want string }{
		{"/Users/me/code", "~/src", "/Users/me/code/shop", "~/src/shop"},
		{"/Users/me/code/", "~/src//", "/Users/me/code", "~/src"},
		{` "/Users/me/my code" `, "'~/src'", "/Users/me/my code/shop", "~/src/shop"},
		{"/Users/me/code", "~/src", "/Users/me/code-old/shop", "/Users/me/code-old/shop"},
		{"/users/me", "~/src", "/Users/me/shop", "/Users/me/shop"},
		{"/", "~/src", "/shop", "~/src/shop"},
		{"/", "~/src", `C:\shop`, `C:\shop`},
		{`c:/users/ME/`, "~/src", `C:\Users\me\代码\Shop`, "~/src/代码/Shop"},
		{`C:`, "~/src", `C:\shop`, "~/src/shop"},
		{`\\nas\code`, "~/src", `\\nas\code\shop`, "~/src/shop"},
		{"/old", "~/src", `/old/a\b`, `~/src/a\b`},
		{"/" + composed, "~/src", "/" + decomposed + "/shop", "~/src/shop"},
		{"/old", "~/src", "/old/" + decomposed + "/web", "~/src/" + composed + "/web"},
		{"~/link", "~/src", "~/real/shop", "~/src/shop"},
		{"/old", "~/link", "/old/shop", "~/real/shop"},
	} {
		r, err := newRule(memory.PathRule{From: tc.from, To: tc.to})
		must(t, err)
		if got := r.apply(strings.Replace(tc.folder, "~", home, 1)); got != strings.Replace(tc.want, "~", home, 1) {
			t.Errorf("%s to %s takes %s to %s, want %s", tc.from, tc.to, tc.folder, got, tc.want)
		}
	}
	for _, bad := range []memory.PathRule{{From: "code", To: "/src"}, {From: "/code"}, {From: "/code", To: `D:\src`}} {
		if _, err := newRule(bad); memory.CodeOf(err) != memory.Invalid {
			t.Errorf("%v: got %v", bad, err)
		}
	}
}

// FuzzRule checks that a rule takes what is below its prefix, and nothing
// beside it, and never leads out of its destination.
func FuzzRule(f *testing.F) {
	for _, seed := range [][2]string{{"/Users/me", "shop"}, {`C:\Users\me\`, `a\..\..\b`}, {`\\?\C:\x`, "代码"}, {"/cafe\u0301/", "../x"}, {`\\`, "a"}, {"/", ""}} {
		f.Add(seed[0], seed[1])
	}
	to := filepath.Join(scratchHome(f), "new")
	f.Fuzz(func(t *testing.T, from, rest string) {
		r, err := newRule(memory.PathRule{From: from, To: to})
		if err != nil {
			return
		}
		from = expandTyped(from)
		if got := r.apply(from + "/" + rest); got != from+"/"+rest && !strings.HasPrefix(got+"/", to+"/") {
			t.Errorf("%q leads to %q", from+"/"+rest, got)
		}
		if got := r.apply(from + "/child"); got != to+"/child" {
			t.Errorf("a child goes to %q", got)
		}
		if prefix := r.from[0]; len(prefix.elements) > 0 {
			sibling := anyPath{prefix.windows, slices.Clone(prefix.elements)}
			sibling.elements[len(sibling.elements)-1] += "x"
			if _, trimPrefix := sibling.trimPrefix(prefix); trimPrefix {
				t.Errorf("%q is taken to be below %q", sibling.elements, from)
			}
		}
	})
}

// populate adds a project with one record of each kind.
func populate(tb testing.TB, s *store.Store, p memory.Project) memory.Project {
	tb.Helper()
	p, err := s.SaveProject(p)
	must(tb, err)
	storetest.Memory(tb, s, memory.Memory{Project: p.ID, Body: "private words of " + p.Name})
	must(tb, s.SaveSession(memory.Session{ID: p.Name, Project: p.ID, Folder: strings.Join(p.Folders, "") + "/sub"}))
	must(tb, s.SaveExchange(memory.Exchange{ID: p.Name, Project: p.ID, Session: p.Name}))
	must(tb, s.SaveInjection(memory.Injection{Project: p.ID, Session: p.Name, Tokens: 1}))
	return p
}

func apply(s *store.Store, request memory.MoveRequest) (made memory.Move, err error) {
	err = s.Transact(func(tx *store.Store) error {
		plan, err := NewPlan(tx, request)
		if err == nil {
			made, err = plan.Apply()
		}
		return err
	})
	return made, err
}

func undo(s *store.Store, id string) error {
	return s.Transact(func(tx *store.Store) error {
		_, err := Undo(tx, id)
		return err
	})
}

// dumpStore describes every project, and checks that no record is without one.
func dumpStore(tb testing.TB, s *store.Store) string {
	tb.Helper()
	projects, err := s.Projects()
	must(tb, err)
	all, err := s.Counts("")
	must(tb, err)
	var text strings.Builder
	owned := 0
	for _, p := range projects {
		counts, err := s.Counts(p.ID)
		must(tb, err)
		sessions, err := s.Sessions(p.ID, 0, 0)
		must(tb, err)
		owned += counts.Memories + counts.Sessions + counts.Exchanges + counts.Injections
		fmt.Fprintln(&text, p, counts, sessions)
	}
	if total := all.Memories + all.Sessions + all.Exchanges + all.Injections; owned != total {
		tb.Fatalf("%d of %d records have a project", owned, total)
	}
	return text.String()
}

func TestMergeCarriesEverythingAndKeepsWhatIsPrivate(t *testing.T) {
	home, s := scratchHome(t, "shop"), storetest.Open(t)
	old := populate(t, s, memory.Project{Name: "old", Folders: []string{`C:\code\shop`}, Sealed: true, Overrides: memory.Overrides{Strictness: new(80)}})
	imported := populate(t, s, memory.Project{Name: "imported"})
	here := populate(t, s, memory.Project{Name: "here", Folders: []string{home + "/shop"}})

	made, err := apply(s, memory.MoveRequest{Rule: memory.PathRule{From: `C:\code`, To: "~"}, Links: []memory.Link{{Project: imported.ID, Folder: "~/shop/"}}})
	must(t, err)
	dumpStore(t, s)
	projects, _ := s.Projects()
	session, _ := s.Session("old")
	if len(projects) != 1 || !made.MergesMemories() || !projects[0].Sealed || *projects[0].Overrides.Strictness != 80 || session.Folder != home+"/shop/sub" {
		t.Fatalf("got %+v, with a session in %s", projects, session.Folder)
	}
	log, _ := s.MoveToUndo("")
	if text, _ := json.Marshal(log); strings.Contains(string(text), "private words") {
		t.Errorf("the log holds a memory's text: %s", text)
	}

	storetest.Memory(t, s, memory.Memory{Project: here.ID, Body: "since the merge"})
	must(t, undo(s, made.ID))
	for id, want := range map[string]int{old.ID: 1, imported.ID: 1, here.ID: 2} {
		p, err := s.Project(id)
		if n, _ := s.CountMemories(memory.Filter{Project: id}); err != nil || n != want || p.Sealed != (id == old.ID) {
			t.Errorf("after the undo %+v has %d memories, want %d (%v)", p, n, want, err)
		}
	}
}

func TestAMoveIsNotUndoneFromUnderALaterOne(t *testing.T) {
	s := storetest.Open(t)
	populate(t, s, memory.Project{Name: "shop", Folders: []string{"/nowhere/a"}})
	first, err := apply(s, memory.MoveRequest{Rule: memory.PathRule{From: "/nowhere/a", To: "/nowhere/b"}})
	must(t, err)
	_, err = apply(s, memory.MoveRequest{Rule: memory.PathRule{From: "/nowhere/b", To: "/nowhere/c"}})
	must(t, err)
	if err := undo(s, first.ID); memory.CodeOf(err) != memory.Conflict {
		t.Errorf("got %v", err)
	}
}

func TestRandomMovesLoseNothingAndUndoExactly(t *testing.T) {
	home, s := scratchHome(t), storetest.Open(t)
	for _, name := range []string{"a", "b", "a/a", "a/b", "b/a", "b/b", "a/a/b"} {
		populate(t, s, memory.Project{Name: name, Folders: []string{home + "/" + name}, Sealed: len(name) == 1})
	}
	for seed := range uint64(25) {
		random := rand.New(rand.NewPCG(seed, 0))
		path := func() string {
			return "~/" + strings.Join([]string{"ab"[random.IntN(2):][:1], "abc"[random.IntN(3):][:1]}[:1+random.IntN(2)], "/")
		}
		var before []string
		for range 4 {
			was := dumpStore(t, s)
			made, err := apply(s, memory.MoveRequest{Rule: memory.PathRule{From: path(), To: path()}})
			if memory.CodeOf(err) == memory.Internal || made.ID == "" && dumpStore(t, s) != was {
				t.Fatalf("seed %d: a refused move (%v) broke or changed something", seed, err)
			} else if made.ID != "" {
				before = append(before, was)
			}
		}
		for _, want := range slices.Backward(before) {
			dumpStore(t, s)
			must(t, undo(s, ""))
			if got := dumpStore(t, s); got != want {
				t.Fatalf("seed %d: undo left\n%swant\n%s", seed, got, want)
			}
		}
	}
}

func TestCommonRule(t *testing.T) {
	orphan := func(from, to string) memory.OrphanProject {
		return memory.OrphanProject{ProjectSummary: memory.ProjectSummary{Project: memory.Project{Folders: []string{from}}}, Leads: []memory.FolderMatch{{Folder: to}}}
	}
	for want, orphans := range map[memory.PathRule][]memory.OrphanProject{
		{}:                                  {orphan("/old/a", "/new/a"), orphan("/old/b", "/new/renamed")},
		{From: "/old/code", To: "/me/code"}: {orphan("/old/code/a", "/me/code/a"), orphan("/old/code/b", "/me/code/b")},
		{From: `C:\Users\me`, To: "/me"}:    {orphan(`C:\Users\me\code\a`, "/me/code/a"), orphan(`C:\Users\me\work\B`, "/me/work/b")},
	} {
		if got := CommonRule(orphans, []string{"/old/codex"}); got != want {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := CommonRule(orphans, []string{want.From + "/stayed"}); got.From != "" {
			t.Errorf("%v would move a project that has stayed", got)
		}
	}
}
