package gitsync

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// machine is one store, with one project that is the same repository on every machine.
type machine struct {
	*Syncer
	tb      testing.TB
	project memory.Project
	name    string // of its user in git, if it matters
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func runGit(tb testing.TB, dir string, args ...string) string {
	tb.Helper()
	output, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput()
	if err != nil {
		tb.Fatalf("git %v: %v: %s", args, err, output)
	}
	return string(output)
}

// newRemote makes an empty bare repository, and keeps the user's git settings out of the test.
func newRemote(tb testing.TB) string {
	tb.Helper()
	home, remote := tb.TempDir(), tb.TempDir()
	tb.Setenv("HOME", home)
	tb.Setenv("XDG_CONFIG_HOME", home)
	check(tb, os.WriteFile(filepath.Join(home, ".gitconfig"), []byte("[user]\nname = Tester\nemail = tester@localhost\n[core]\nfsync = none\n"), 0o600))
	runGit(tb, remote, "init", "--quiet", "--bare", "--initial-branch=trunk")
	return remote
}

func newMachine(tb testing.TB, remote string) *machine {
	tb.Helper()
	m := &machine{Syncer: New(storetest.Open(tb), tb.TempDir()), tb: tb}
	m.project = m.addProject("shop")
	check(tb, m.Share(m.project, remote))
	return m
}

func (m *machine) addProject(name string) memory.Project {
	m.tb.Helper()
	p, err := m.store.SaveProject(memory.Project{
		Name: name, Folders: []string{filepath.Join(m.tb.TempDir(), name)}, Remote: "example.com/me/" + name, RootCommit: "root-of-" + name,
	})
	check(m.tb, err)
	return p
}

func (m *machine) sync() Result {
	m.tb.Helper()
	if m.name != "" {
		runGit(m.tb, os.Getenv("HOME"), "config", "--global", "user.name", m.name)
	}
	results, err := m.Sync(m.tb.Context())
	check(m.tb, err)
	check(m.tb, results[0].Err)
	return results[0]
}

func syncInTurn(machines ...*machine) {
	for _, m := range machines {
		m.sync()
	}
}

func (m *machine) add(body string) string {
	m.tb.Helper()
	return storetest.Memory(m.tb, m.store, memory.Memory{Project: m.project.ID, Body: body, Origin: memory.ByUser}).ID
}

func (m *machine) get(id string) memory.Memory {
	m.tb.Helper()
	found, err := m.store.Memory(id)
	check(m.tb, err)
	return found
}

func (m *machine) update(id string, u memory.Update) {
	m.tb.Helper()
	_, err := m.store.SaveMemory(u.Apply(m.get(id)), memory.ByUser)
	check(m.tb, err)
}

func (m *machine) erase(id string) {
	m.tb.Helper()
	check(m.tb, m.store.Erase(store.Selection{Memories: []string{id}}))
}

func (m *machine) all() []memory.Memory {
	m.tb.Helper()
	found, err := m.store.Memories(memory.Filter{})
	check(m.tb, err)
	return found
}

// editByHand changes a remote as a person would, in a checkout. It is given the
// folder of the one project there.
func editByHand(tb testing.TB, remote string, edit func(folder string)) {
	tb.Helper()
	dir := tb.TempDir()
	runGit(tb, dir, "clone", "--quiet", remote, ".")
	edit(testkit.Glob(tb, filepath.Join(dir, topFolder, "shop-*"))[0])
	runGit(tb, dir, "add", "--all")
	runGit(tb, dir, "commit", "--quiet", "--message=Edit by hand")
	runGit(tb, dir, "push", "--quiet")
}

func history(tb testing.TB, remote string) string {
	tb.Helper()
	return strings.TrimSpace(runGit(tb, remote, "log", "--all", "--patch"))
}
