package gitsync

import (
	"os"
	"path/filepath"
	"testing"

	"jiyi/internal/testkit"
)

func TestTheOldestSupportedGitSyncsWithTheInstalledOne(t *testing.T) {
	remote := newRemote(t)
	installed, old := os.Getenv("PATH"), filepath.Dir(testkit.OldGit(t))
	runGit(t, remote, "config", "--global", "clone.defaultRemoteName", "upstream")
	a, b := newMachine(t, remote), newMachine(t, remote)
	for _, text := range []string{"first", "second"} {
		t.Setenv("PATH", old+string(filepath.ListSeparator)+installed)
		a.add(text + " from the old git")
		a.sync()
		t.Setenv("PATH", installed)
		b.add(text + " from the installed git")
		b.sync()
	}
	if got := len(b.all()); got != 4 {
		t.Errorf("got %d of the 4 memories", got)
	}
}

// An old git cannot learn the default branch of an empty remote, so it pushes to another.
func TestMachinesThatStartedOnDifferentBranchesMeet(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	a.add("apples")
	a.sync()
	runGit(t, remote, "branch", "--move", "trunk", "hidden")
	runGit(t, remote, "config", "transfer.hideRefs", "refs/heads/hidden")
	runGit(t, remote, "symbolic-ref", "HEAD", "refs/heads/main")
	b.add("bananas")
	b.sync()
	runGit(t, remote, "branch", "--move", "hidden", "trunk")

	syncInTurn(a, b)
	a.wantActive("apples", "bananas")
	b.wantActive("apples", "bananas")
}
