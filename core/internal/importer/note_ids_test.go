package importer

import (
	"os"
	"path/filepath"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func (m machine) rename(from, to string) string {
	m.Helper()
	if err := os.Rename(filepath.Join(m.root, from), filepath.Join(m.root, to)); err != nil {
		m.Fatal(err)
	}
	return filepath.Join(m.root, to)
}

func TestARenamedNoteIsNotImportedAgain(t *testing.T) {
	m := newMachine(t)
	request := memory.Import{Project: m.folder("app"), Path: m.folder("notes")}
	m.file("notes/MEMORY.md", "## A\nkept\n## B\nerased\n## C\nedited here\n## D\nforgotten")
	m.wantCounts(m.autoMemory(request), "4 added")
	all := m.memories()
	if err := m.store.Erase(store.Selection{Memories: []string{all[1].ID}}); err != nil {
		t.Fatal(err)
	}
	m.change(all[2], memory.Update{Body: new("my words")})
	m.change(all[3], memory.Update{State: new(memory.Forgotten)})

	m.file("notes/MEMORY.md", "## A\nnew\n## A2\nkept\n## B2\nerased\n## C2\nedited here\n## D2\nforgotten")
	m.wantCounts(m.autoMemory(request), "1 added, 1 updated, 1 unchanged, 2 skipped")
	request.Path = m.rename("notes", "renamed")
	m.wantCounts(m.autoMemory(request), "3 unchanged, 2 skipped")
	m.file("renamed/MEMORY.md", "## A\nnew\n## A2\nkept, and edited\n## B2\nerased, and edited")
	m.wantCounts(m.autoMemory(request), "1 updated, 1 unchanged, 1 skipped")
	m.wantProjects("app: new", "app: kept, and edited", "app: my words", "app: forgotten")
}

func TestARenamedFolderWithoutAProjectIsNotImportedAgain(t *testing.T) {
	m := newMachine(t)
	m.file("notes/a.md", topic("gone", "a"))
	m.wantCounts(m.autoMemory(memory.Import{Path: m.folder("notes")}), "1 added")
	m.wantCounts(m.autoMemory(memory.Import{Path: m.rename("notes", "renamed")}), "1 unchanged")
}

func TestTwoProjectsKeepTheSameNoteApart(t *testing.T) {
	m := newMachine(t)
	for _, name := range []string{"app", "lib"} {
		m.file(kept(m.folder(name), "memory/MEMORY.md"), "## A\nsame\n## B\nsame")
	}
	m.wantCounts(m.autoMemory(memory.Import{}), "4 added")
	m.wantCounts(m.autoMemory(memory.Import{}), "4 unchanged")
}

func TestWhatTheFirstReleaseImportedIsFoundAgain(t *testing.T) {
	m := newMachine(t)
	dir, app := m.folder("notes"), storetest.Project(t, m.store, "app", m.folder("app"))
	for heading, body := range map[string]string{"Database": "port 1", "Renamed since": "port 2"} {
		id := derivedID("auto-memory", dir, "MEMORY.md#"+heading+"#1")
		must(m.store.SaveMemory(memory.Memory{ID: id, Project: app.ID, Kind: memory.Fact, Title: heading, Body: body}, memory.ByImport))
	}
	m.file("notes/MEMORY.md", "# Production\n## Database\nport 3\n## Cache\nport 2")
	m.wantCounts(m.autoMemory(memory.Import{Project: app.ID, Path: dir}), "2 updated")
}

func TestAFolderWithoutAutoMemorySaysSo(t *testing.T) {
	m := newMachine(t)
	m.file("docs/README.md", "# Read me\nText.")
	m.wantCounts(m.autoMemory(memory.Import{Path: m.folder("docs")}), "1 skipped")
}
