package importer

import (
	"os"
	"strings"
	"testing"

	"jiyi/core/internal/move"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func (m machine) link(project, folder string) {
	m.Helper()
	err := m.store.Transact(func(tx *store.Store) error {
		_, err := must(move.NewPlan(tx, memory.MoveRequest{Links: []memory.Link{{Project: project, Folder: folder}}})).Apply()
		return err
	})
	if err != nil {
		m.Fatal(err)
	}
}

func TestAProjectThatWasMergedAwayIsNotMadeAgain(t *testing.T) {
	m := newMachine(t)
	old, shop := m.folder("old"), must(m.projects.Ensure(m.folder("shop")))
	first := storetest.Memory(t, m.store, memory.Memory{Project: must(m.projects.Ensure(old)).ID, Body: "stored"})
	exported := strings.NewReplacer(first.ID, memory.NewID(), "stored", "exported").Replace(m.export())
	waiting := memory.Import{Path: m.folder("notes")}
	m.file("notes/a.md", topic("gone", "waited"))
	m.autoMemory(waiting)
	if err := os.Remove(old); err != nil {
		t.Fatal(err)
	}
	for _, stored := range m.memories() {
		m.link(stored.Project, shop.Folders[0])
	}

	m.lines(memory.Import{}, exported)
	m.file("notes/b.md", topic("gone", "came later"))
	m.autoMemory(waiting)
	m.file(kept(old, "memory/a.md"), topic("gone", "noted"))
	m.autoMemory(memory.Import{})
	m.transcript(old, "s1", "记住：部署走 release 分支")
	m.transcripts(memory.Import{})
	m.wantProjects("shop: stored", "shop: waited", "shop: exported", "shop: came later", "shop: noted", "shop: 部署走 release 分支")
	if projects := must(m.store.Projects()); len(projects) != 1 || len(projects[0].Folders) != 1 {
		t.Errorf("got %+v", projects)
	}
}
