package e2e

import (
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
