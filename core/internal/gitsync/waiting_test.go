package gitsync

import (
	"strings"
	"testing"

	"jiyi/core/internal/move"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func (m *machine) addTo(p memory.Project, body string) string {
	m.tb.Helper()
	return storetest.Memory(m.tb, m.store, memory.Memory{Project: p.ID, Body: body, Origin: memory.ByUser}).ID
}

func (m *machine) merge(project string, into memory.Project) {
	m.tb.Helper()
	check(m.tb, m.store.Transact(func(tx *store.Store) error {
		plan, err := move.NewPlan(tx, memory.MoveRequest{Links: []memory.Link{{Project: project, Folder: into.Folders[0]}}})
		if err == nil {
			_, err = plan.Apply()
		}
		return err
	}))
}

func (m *machine) undoMove() {
	m.tb.Helper()
	check(m.tb, m.store.Transact(func(tx *store.Store) error {
		_, err := move.Undo(tx, "")
		return err
	}))
}

func TestARepositoryThatTurnsUpLaterIsGivenItsProject(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	blog := a.addProject("blog")
	check(t, a.Share(blog, remote))
	id := a.addTo(blog, "from the first")
	syncInTurn(a, b)

	cloned := b.addProject("blog")
	b.addTo(cloned, "never offered")
	b.sync()
	if b.get(id).Project != cloned.ID || strings.Contains(history(t, remote), "never offered") {
		t.Fatalf("got %+v, and the remote has:\n%s", b.get(id), history(t, remote))
	}
	b.undoMove()
	b.sync()
	if b.get(id).Project == cloned.ID {
		t.Error("what the user took back was done again")
	}
}

func TestAMergeSendsNothingThatWasNotShared(t *testing.T) {
	remote := newRemote(t)
	m := newMachine(t, remote)
	m.sync()
	diary := m.addProject("diary")
	m.addTo(diary, "private words")
	m.merge(diary.ID, m.project)
	if result := m.sync(); result.Projects[0].Sends || strings.Contains(history(t, remote), "private words") {
		t.Fatalf("got %+v, and the remote has:\n%s", result, history(t, remote))
	}
	m.undoMove()
	m.add("after the undo")
	m.sync()

	// A folder that holds nothing yet changes nothing of what the user agreed to.
	empty := m.addProject("empty")
	m.merge(m.project.ID, empty)
	m.addTo(empty, "after the move")
	m.sync()
	if pushed := history(t, remote); !strings.Contains(pushed, "after the undo") || !strings.Contains(pushed, "after the move") || strings.Contains(pushed, "private words") {
		t.Errorf("the remote has:\n%s", pushed)
	}
}

func TestARepositoryIsTheSameHoweverItsRemoteIsSpelled(t *testing.T) {
	for spelling, same := range map[string]bool{
		"example.com/Me/Shop":      true,
		"work/me/shop":             true, // an SSH alias
		"example.com-work/ME/shop": true,
		"example.com/you/shop":     false, // a fork
	} {
		remote := newRemote(t)
		a, b := newMachine(t, remote), newMachine(t, remote)
		b.project.Remote = spelling
		_, err := b.store.SaveProject(b.project)
		check(t, err)
		id := a.add("from the first")
		syncInTurn(a, b)
		if got := b.get(id).Project == b.project.ID; got != same {
			t.Errorf("%s is the same repository: %t, want %t", spelling, got, same)
		}
	}
}
