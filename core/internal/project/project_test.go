package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

// world is a resolver and a scratch folder that holds the user's home.
type world struct {
	*Resolver
	tb   testing.TB
	root string
}

// newWorld runs a script in which "repo DIR [REMOTE]" makes a repository.
func newWorld(tb testing.TB, script string) world {
	tb.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		tb.Skip("needs git")
	}
	w := world{tb: tb, root: Canonical(tb.TempDir())}
	tb.Setenv("HOME", w.path("home"))
	w.Resolver = NewResolver(storetest.Open(tb))
	w.sh("mkdir home; " + script)
	return w
}

func (w world) path(name string) string { return w.root + "/" + name }

func (w world) sh(script string) {
	w.tb.Helper()
	const prelude = `git() { command git -c user.name=t -c user.email=t@example.com -c protocol.file.allow=always "$@"; }
		repo() { git init -q "$1"; git -C "$1" commit -q --allow-empty -m "$1"; [ -z "$2" ] || git -C "$1" remote add origin "$2"; }
	`
	cmd := exec.Command("sh", "-ec", prelude+script)
	cmd.Dir, cmd.Env = w.root, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.path("home")}
	if out, err := cmd.CombinedOutput(); err != nil {
		w.tb.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func (w world) must(action func(string) (memory.Project, error), name string) memory.Project {
	w.tb.Helper()
	p, err := action(w.path(name))
	if err != nil {
		w.tb.Fatalf("%s: %v", name, err)
	}
	return p
}

func TestRoots(t *testing.T) {
	const submodule = "repo lib; repo app; git -C app submodule -q add ../lib lib; git -C app commit -qm lib; "
	for name, c := range map[string]struct{ script, mark, dir, want string }{
		"plain folder":             {script: "mkdir -p a/b", dir: "a/b", want: "a/b"},
		"slashes and spaces":       {script: "mkdir '我的 项目'", dir: "我的 项目//", want: "我的 项目"},
		"symlink":                  {script: "repo app; mkdir app/src; ln -s app/src link", dir: "link", want: "app"},
		"deleted subfolder":        {script: "repo app", dir: "app/was/here", want: "app"},
		"nested repository":        {script: "repo app; repo app/inner", dir: "app/inner", want: "app/inner"},
		"empty .git":               {script: "mkdir -p a/.git a/b", dir: "a/b", want: "a/b"},
		"worktree":                 {script: "repo app; git -C app worktree add -q ../wt; mkdir wt/x", dir: "wt/x", want: "app"},
		"worktree of a bare repo":  {script: "repo a; git clone -q --bare a b.git; git -C b.git worktree add -q ../wt", dir: "wt", want: "b.git"},
		"submodule":                {script: submodule, dir: "app/lib", want: "app/lib"},
		"submodule's worktree":     {script: submodule + "git -C app/lib worktree add -q ../../wt", dir: "wt", want: "app/lib"},
		"submodule in a worktree":  {script: submodule + "git -C app worktree add -q ../wt; git -C wt submodule -q update --init", dir: "wt/lib", want: "app/lib"},
		"below dotfiles":           {script: "repo home; mkdir home/notes", dir: "home/notes", want: "home/notes"},
		"home itself":              {script: "repo home", dir: "home", want: "home"},
		"marked folder":            {script: "mkdir -p a/b/c", mark: "a", dir: "a/b/c", want: "a"},
		"repository below a mark":  {script: "repo a/app", mark: "a", dir: "a/app", want: "a/app"},
		"marked package":           {script: "repo app; mkdir -p app/ui/src", mark: "app/ui", dir: "app/ui/src", want: "app/ui"},
		"beside a marked package":  {script: "repo app; mkdir app/ui app/ui2", mark: "app/ui", dir: "app/ui2", want: "app"},
		"marked through worktrees": {script: "repo app; git -C app worktree add -q ../wt; mkdir -p app/ui wt/ui/src", mark: "wt/ui", dir: "wt/ui/src", want: "app/ui"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.script)
			if c.mark != "" {
				w.must(w.Mark, c.mark)
			}
			p := w.must(w.Ensure, c.dir)
			if !slices.Equal(p.Folders, []string{w.path(c.want)}) || p.Name != filepath.Base(c.want) || w.must(w.Find, c.dir).ID != p.ID {
				t.Errorf("got %+v, want the folder %s", p, c.want)
			}
		})
	}
}

func TestAnotherFolder(t *testing.T) {
	const remote = "repo old git@example.com:me/app.git; "
	for name, c := range map[string]struct {
		script, then, dir string
		known             []string // the first is the project in question
		same, moved       bool
		suggested         []memory.MatchReason
	}{
		"same name":            {script: "mkdir -p a/app b/app", known: []string{"a/app"}, dir: "b/app"},
		"gone":                 {script: "mkdir old", known: []string{"old"}, then: "rmdir old", dir: "old", same: true},
		"inside a gone repo":   {script: "repo old", known: []string{"old"}, then: "rm -rf old", dir: "old/src", same: true},
		"gone from a repo":     {script: "repo app; repo app/old", known: []string{"app/old", "app"}, then: "rm -rf app/old", dir: "app/old", same: true},
		"recomposed name":      {script: "mkdir cafe\u0301", known: []string{"cafe\u0301"}, then: "mv cafe\u0301 caf\u00e9", dir: "caf\u00e9", same: true},
		"replaced by a link":   {script: "mkdir old", known: []string{"old"}, then: "mv old new; ln -s new old", dir: "new", same: true},
		"moved":                {script: remote, known: []string{"old"}, then: "mv old new", dir: "new", same: true, moved: true},
		"moved without remote": {script: "repo old", known: []string{"old"}, then: "mv old new", dir: "new/src", same: true, moved: true},
		"moved and on https":   {script: remote, known: []string{"old"}, then: "mv old new; git -C new remote set-url origin https://example.com/me/app", dir: "new", same: true, moved: true},
		"moved without git":    {script: "mkdir -p a/app b", known: []string{"a/app"}, then: "mv a/app b", dir: "b/app", suggested: []memory.MatchReason{memory.SameName}},
		"moved, no commit":     {script: "git init -q old", known: []string{"old"}, then: "mv old new", dir: "new"},
		"second clone":         {script: remote, known: []string{"old"}, then: "cp -r old new", dir: "new", suggested: []memory.MatchReason{memory.SameRepository}},
		"fork":                 {script: remote, known: []string{"old"}, then: "git clone -q old new; rm -rf old", dir: "new", suggested: []memory.MatchReason{memory.SameHistory}},
		"new history":          {script: remote, known: []string{"old"}, then: "rm -rf old; repo new git@example.com:me/app", dir: "new", suggested: []memory.MatchReason{memory.SameRemote}},
		"one of two":           {script: remote + "cp -r old twin", known: []string{"old", "twin"}, then: "mv old new; rm -rf twin", dir: "new", suggested: []memory.MatchReason{memory.SameRepository, memory.SameRepository}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, c.script)
			for _, dir := range c.known {
				w.must(w.Ensure, dir)
			}
			old := w.must(w.Find, c.known[0])
			w.sh(c.then)
			for range 2 { // the same twice, as Locate does not write
				if m, err := w.Locate(w.path(c.dir)); err != nil || (m.Project.ID == old.ID) != c.same || (m.Move.To != "") != c.moved {
					t.Fatalf("Locate = %+v, %v", m, err)
				}
			}
			if m, err := w.Resolve(w.path(c.dir)); err != nil || (m.Project.ID == old.ID) != c.same || slices.Equal(m.Move.From, old.Folders) != c.moved {
				t.Fatalf("Resolve = %+v, %v", m, err)
			}
			if m, _ := w.Locate(w.path(c.dir)); m.Move.To != "" || Missing(m.Project) && c.moved {
				t.Errorf("after Resolve: %+v", m)
			}
			suggestions, err := w.Suggest(w.path(c.dir))
			if err != nil || !slices.EqualFunc(suggestions, c.suggested, func(s Suggestion, want memory.MatchReason) bool { return s.Reason == want }) {
				t.Errorf("Suggest = %+v, %v", suggestions, err)
			}
		})
	}
}

func TestMarkedPackagesMoveWithTheirRepository(t *testing.T) {
	w := newWorld(t, "repo old; mkdir -p old/ui/src")
	app, ui := w.must(w.Ensure, "old"), w.must(w.Mark, "old/ui")
	w.sh("mv old new")
	if w.must(w.Find, "new/ui/src").ID != ui.ID || w.must(w.Ensure, "new/ui/src").ID != ui.ID || w.must(w.Find, "new").ID != app.ID {
		t.Error("a project was lost in the move")
	}
	w.must(w.Unmark, "new/ui")
	if w.must(w.Find, "new/ui").ID != app.ID {
		t.Error("the package is still a root")
	}
}

func TestALaterRemoteAndCommitAreSaved(t *testing.T) {
	w := newWorld(t, "mkdir app")
	before := w.must(w.Ensure, "app")
	for _, step := range []string{"git init -q app", "repo app", "git -C app commit -q --amend --allow-empty -m again", "git -C app remote add up https://me:p/w@Example.com:8443/me/app.git/"} {
		w.sh(step)
		p := w.must(w.Ensure, "app")
		if changed := p.RootCommit+p.Remote != before.RootCommit+before.Remote; p.ID != before.ID || changed == strings.Contains(step, "init") {
			t.Errorf("after %s: %+v", step, p)
		}
		before = p
	}
	if before.Remote != "example.com/me/app" {
		t.Errorf("remote = %q", before.Remote)
	}
}

func TestWithoutGitInstalled(t *testing.T) {
	w := newWorld(t, "repo app git@example.com:a; git -C app worktree add -q ../wt")
	want := w.must(w.Ensure, "app")
	t.Setenv("PATH", "")
	w.Resolver = NewResolver(w.store)
	if got := w.must(w.Ensure, "wt"); got.ID != want.ID || got.RootCommit != want.RootCommit || got.Remote != want.Remote {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRefusals(t *testing.T) {
	w := newWorld(t, "mkdir new")
	_, unknown := w.Find(w.path("new"))
	_, relative := w.Ensure("new")
	_, absent := w.Mark(w.path("absent"))
	got := []memory.ErrorCode{memory.CodeOf(unknown), memory.CodeOf(relative), memory.CodeOf(absent)}
	if want := []memory.ErrorCode{memory.NotFound, memory.Invalid, memory.Invalid}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSessionsAtOnceMakeOneProject(t *testing.T) {
	w := newWorld(t, "repo app")
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if _, err := w.Ensure(w.path("app")); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if projects, _ := w.store.Projects(); len(projects) != 1 {
		t.Errorf("got %+v", projects)
	}
}

func BenchmarkFind(b *testing.B) {
	w := newWorld(b, "repo app; mkdir -p app/src/auth")
	w.must(w.Ensure, "app")
	for b.Loop() {
		w.must(w.Find, "app/src/auth")
	}
}
