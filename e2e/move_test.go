package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
)

// withRepositories makes repositories under the machine's home, or skips the test without git.
func (m *machine) withRepositories(names ...string) *machine {
	m.tb.Helper()
	git, err := exec.LookPath("git")
	if err != nil {
		m.tb.Skip("needs git")
	}
	for _, name := range names {
		for _, args := range [][]string{{"init"}, {"-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "--allow-empty", "-m", name}} {
			check(m.tb, m.in(m.folder(name)).command(git, args...).Run())
		}
	}
	return m
}

// notice returns what the user is told as a session starts.
func (m *machine) notice() string {
	m.tb.Helper()
	m.run("flush")
	lines := strings.Split(m.newSession().hook("SessionStart", "source", "startup").Message, "\n")
	// The first session of every machine is told that there is no model.
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "jiyi: no model") }), "\n")
}

func TestAMovedRepositoryIsAnnouncedOnceAndCanBeDisowned(t *testing.T) {
	m := newMachine(t).withRepositories("code/shop")
	old, renamed := m.folder("code/shop"), filepath.Join(m.home, "code/store")
	m.in(old).run("add", "订单表按月分区")
	check(t, os.Rename(old, renamed))

	strays := ask[memory.Orphans](m, "move")
	if len(strays.Projects) != 1 || len(strays.Projects[0].Leads) != 1 || strays.Projects[0].Leads[0] != (memory.FolderMatch{Folder: renamed, Likeness: memory.SameRepository}) {
		t.Errorf("the search found %+v", strays)
	}

	there := m.in(renamed)
	wantIn(t, there.notice(), "has moved here from "+old, "jiyi move --undo")
	m.run("stop")
	wantNotIn(t, there.notice(), "has moved")
	wantIn(t, there.run("list"), "订单表")
	there.run("add", "written in the new place")

	there.run("move", "--undo")
	wantNotIn(t, there.run("search", "订单表"), "订单表按月")
	wantIn(t, there.run("list"), "written in the new place")
	wantIn(t, m.run("list", "--project", old), "订单表")
	wantNotIn(t, there.notice(), "has moved")
}

// runSuggested runs the command that a notice ends with. Its paths need no quotes.
func (m *machine) runSuggested(notice string) {
	m.tb.Helper()
	_, command, found := strings.Cut(notice, "run: jiyi ")
	if !found {
		m.tb.Fatalf("no command in %q", notice)
	}
	m.run(append(strings.Fields(command), "--yes")...)
}

func TestARepositoryMadeAboveAProjectSaysHowToKeepItsMemories(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	api, web, diary := m.in(m.folder("shop/api")), m.in(m.folder("shop/web")), m.in(m.folder("shop/diary"))
	api.run("add", "Orders are partitioned by month")
	web.run("add", "The cart lives in local storage")
	diary.run("projects", "set", "--capture=false")
	m.withRepositories("shop")

	wantIn(t, m.run("move"), "2 projects", "1. "+m.folder("shop")+" (its folder is now part of this one)")
	wantIn(t, diary.diagnosis("project"), "Capture is off for diary")
	notice := api.notice()
	wantIn(t, notice, "the project api (1 memory) now lies inside")
	api.runSuggested(notice)
	wantIn(t, web.notice(), "`jiyi projects mark` in "+web.dir)
	web.run("projects", "mark")
	wantIn(t, api.newSession().start(), "partitioned")
	wantIn(t, web.newSession().start(), "local storage")
	wantIn(t, m.run("move"), "Every project has its folder")
}

func TestASubmoduleSaysHowToShareItsSuperprojectsMemory(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories("shop", "lib")
	shop := m.in(m.folder("shop"))
	add := shop.command("git", "-c", "protocol.file.allow=always", "submodule", "add", m.folder("lib"), "vendor/lib")
	add.Env = append(add.Env, "PATH="+os.Getenv("PATH")) // git's script for submodules needs more of the system's tools
	check(t, add.Run())
	shop.run("add", "Orders are partitioned by month")
	identity := func() string {
		projects := ask[[]memory.ProjectSummary](m, "projects")
		return fmt.Sprint(len(projects), projects[0].Name, projects[0].Remote, projects[0].RootCommit)
	}
	before := identity()

	lib := m.in(m.folder("shop/vendor/lib"))
	notice := lib.notice()
	wantIn(t, notice, "this submodule is a project apart from shop (1 memory)")
	wantNotIn(t, lib.notice(), "submodule")
	lib.runSuggested(notice)
	lib.run("add", "Written in the submodule")
	wantIn(t, lib.newSession().start(), "partitioned", "Written in the submodule")
	if after := identity(); after != before {
		t.Errorf("the project was %s, and is %s", before, after)
	}
}
