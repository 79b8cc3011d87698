// Package stores tests several open stores together, through the use cases of package core.
package stores

import (
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func runGit(tb testing.TB, dir string, args ...string) {
	tb.Helper()
	if output, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
		tb.Fatalf("git %v: %v: %s", args, err, output)
	}
}

// newRemote gives the test scratch folders and a minimal PATH, and returns an empty bare repository.
func newRemote(tb testing.TB) string {
	tb.Helper()
	home, remote := tb.TempDir(), tb.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "JIYI_HOME", "JIYI_CACHE", "CLAUDE_CONFIG_DIR"} {
		tb.Setenv(name, home)
	}
	for _, name := range []string{"GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"} {
		tb.Setenv(name, "2026-01-31T08:00:00Z")
	}
	tb.Setenv("PATH", testkit.BinDir(tb))
	check(tb, os.WriteFile(filepath.Join(home, ".gitconfig"), []byte("[user]\nname = Tester\nemail = tester@localhost\n[core]\nfsync = none\n"), 0o600))
	runGit(tb, remote, "init", "--quiet", "--bare")
	return remote
}

// machine is an open data folder that searches by keywords alone.
type machine struct {
	*core.Core
	tb   testing.TB
	data string // the data folder
	code string // holds the projects' folders
}

func newMachine(tb testing.TB) *machine {
	tb.Helper()
	m := &machine{tb: tb, data: tb.TempDir(), code: tb.TempDir()}
	check(tb, os.WriteFile(filepath.Join(m.data, "config.toml"), []byte("embeddings.model = 'off'\nbackup.auto = false\n"), 0o600))
	m.open()
	tb.Cleanup(func() { check(tb, m.Close()) })
	return m
}

func (m *machine) open() {
	m.tb.Helper()
	var err error
	m.Core, err = core.Open(m.data, slog.New(slog.DiscardHandler))
	check(m.tb, err)
}

// folder makes a project's folder, outside git.
func (m *machine) folder(name string) string {
	m.tb.Helper()
	folder := filepath.Join(m.code, name)
	check(m.tb, os.MkdirAll(folder, 0o700))
	return folder
}

// repository makes a checkout, whose remote and first commit are the same for its name on every machine.
func (m *machine) repository(name string) string {
	m.tb.Helper()
	folder := m.folder(name)
	runGit(m.tb, folder, "init", "--quiet")
	runGit(m.tb, folder, "commit", "--quiet", "--allow-empty", "--message", name)
	runGit(m.tb, folder, "remote", "add", "origin", "git@git.invalid:me/"+name)
	return folder
}

func (m *machine) add(project, body string) string {
	m.tb.Helper()
	added, err := m.AddMemory(memory.Memory{Project: project, Body: body})
	check(m.tb, err)
	return added.ID
}

func (m *machine) importLines(project string, lines ...string) memory.Imported {
	m.tb.Helper()
	imported, err := m.ImportLines(m.tb.Context(), memory.Import{Project: project}, strings.NewReader(strings.Join(lines, "\n")))
	check(m.tb, err)
	return imported
}

func (m *machine) update(id string, u memory.Update) {
	m.tb.Helper()
	_, err := m.UpdateMemories([]string{id}, u)
	check(m.tb, err)
}

func (m *machine) sync() memory.SyncResult {
	m.tb.Helper()
	results, err := m.Sync(m.tb.Context())
	check(m.tb, err)
	if results[0].Error != "" {
		m.tb.Fatal(results[0].Error)
	}
	return results[0]
}

func syncInTurn(machines ...*machine) {
	for _, m := range machines {
		m.sync()
	}
}

func (m *machine) backUp() string {
	m.tb.Helper()
	backup, err := m.Backup(m.tb.Context(), m.tb.TempDir())
	check(m.tb, err)
	return backup.Path
}

func (m *machine) restore(path string) {
	m.tb.Helper()
	_, err := m.Restore(m.tb.Context(), path)
	check(m.tb, err)
	_ = m.Close() // its last writes are refused, since the store has been replaced
	m.open()
}

// inUse returns the sorted texts of a project's active memories.
func (m *machine) inUse(project string) []string {
	m.tb.Helper()
	active, err := m.Memories(memory.Filter{Project: project, State: memory.Active})
	check(m.tb, err)
	var texts []string
	for _, found := range active {
		texts = append(texts, found.Body)
	}
	slices.Sort(texts)
	return texts
}

func (m *machine) wantInUse(project string, want ...string) {
	m.tb.Helper()
	if got := m.inUse(project); !slices.Equal(got, want) {
		m.tb.Errorf("in use: %q, want %q", got, want)
	}
}
