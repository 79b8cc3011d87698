package gitsync

import (
	"slices"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// conflictOn has two machines edit one memory, and returns the ids of a's version and of b's.
func conflictOn(a, b *machine, id string) (ofA, ofB string) {
	a.update(id, memory.Update{Body: new("port 2")})
	b.update(id, memory.Update{Body: new("port 3")})
	syncInTurn(a, b, a)
	return id, a.conflicts()[0].ID
}

func (m *machine) conflicts() []memory.Memory {
	m.tb.Helper()
	setAside, err := m.store.Conflicts("")
	check(m.tb, err)
	return setAside
}

func (m *machine) keep(winner string) {
	m.tb.Helper()
	setAside := m.conflicts()[0].ID
	check(m.tb, m.store.Transact(func(tx *store.Store) error { return ResolveConflict(tx, setAside, winner) }))
}

func (m *machine) supersede(id, by string) {
	m.tb.Helper()
	old := m.get(id)
	old.State, old.SupersededBy = memory.Superseded, by
	_, err := m.store.SaveMemory(old, memory.ByTidy)
	check(m.tb, err)
}

func (m *machine) wantActive(want ...string) {
	m.tb.Helper()
	var got []string
	for _, found := range m.all() {
		if found.State == memory.Active {
			got = append(got, found.Body)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		m.tb.Errorf("active: %q, want %q", got, want)
	}
}

func TestOppositeChoicesInReviewAreAskedAgain(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	id := a.add("port 1")
	syncInTurn(a, b)
	ofA, ofB := conflictOn(a, b, id)
	a.keep(ofA)
	b.keep(ofB)
	syncInTurn(a, b, a)
	for _, m := range []*machine{a, b} {
		m.wantActive("port 2", "port 3")
		if len(m.conflicts()) != 1 {
			t.Fatalf("Review asks about %+v", m.conflicts())
		}
	}
	b.keep(ofA)
	syncInTurn(b, a, b)
	a.wantActive("port 2")
	b.wantActive("port 2")
}

func TestMemoriesThatSupersedeEachOtherInACircleStayInUse(t *testing.T) {
	remote := newRemote(t)
	machines := []*machine{newMachine(t, remote), newMachine(t, remote), newMachine(t, remote)}
	ids := []string{machines[0].add("x"), machines[0].add("y"), machines[0].add("z")}
	older := machines[0].add("older")
	machines[0].supersede(older, ids[0])
	syncInTurn(machines...)
	for i, m := range machines {
		m.supersede(ids[i], ids[(i+1)%len(ids)])
	}
	syncInTurn(slices.Repeat(machines, 2)...)
	for _, m := range machines {
		m.wantActive("x", "y", "z")
	}
}

func TestAMemoryStaysIfItsSuccessorWasForgottenMeanwhile(t *testing.T) {
	for _, forgetterIsFirst := range []bool{true, false} {
		remote := newRemote(t)
		a, b := newMachine(t, remote), newMachine(t, remote)
		id := a.add("port 1")
		syncInTurn(a, b)
		ofA, _ := conflictOn(a, b, id)
		a.keep(ofA)
		b.update(ofA, memory.Update{State: new(memory.Forgotten)})
		if forgetterIsFirst {
			b.sync()
		}
		syncInTurn(a, b, a)
		a.wantActive("port 3")
		b.wantActive("port 3")
	}
}

func TestForgettingASuccessorLaterBringsNothingBack(t *testing.T) {
	remote := newRemote(t)
	a, b, late := newMachine(t, remote), newMachine(t, remote), newMachine(t, remote)
	older, newer := a.add("older"), a.add("newer")
	syncInTurn(a, b, late)
	a.supersede(older, newer)
	syncInTurn(a, b)
	b.update(newer, memory.Update{State: new(memory.Forgotten)})
	syncInTurn(b, a, late, b)
	for _, m := range []*machine{a, b, late} {
		m.wantActive()
	}
}

func TestEachVersionOfAConflictHasItsAuthor(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	a.name, b.name = "Ann", "Bo"
	id := a.add("port 1")
	syncInTurn(a, b)
	ofA, ofB := conflictOn(a, b, id)
	if got := []string{b.get(ofA).Author, b.get(ofB).Author, a.get(ofB).Author}; !slices.Equal(got, []string{"Ann", "Bo", "Bo"}) {
		t.Errorf("the authors are %q", got)
	}

	// A change of state must not give the text back to its former author.
	b.update(id, memory.Update{Body: new("port 4")})
	b.sync()
	b.update(id, memory.Update{State: new(memory.Archived)})
	syncInTurn(b, a)
	if got := a.get(id).Author; got != "Bo" {
		t.Errorf("Bo's text arrived as %s's", got)
	}
}

func TestAPinGoesToTheWinnerOrItsLossIsReported(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	id := a.add("port 1")
	syncInTurn(a, b)
	a.update(id, memory.Update{Pinned: new(true)})
	b.update(id, memory.Update{Pinned: new(true)})
	ofA, _ := conflictOn(a, b, id)
	a.keep(ofA)
	a.sync()
	if line := b.sync().Projects[0]; line.Unpinned != 1 {
		t.Errorf("a pinned memory was superseded elsewhere, and the sync reported %+v", line)
	}

	b.update(id, memory.Update{Pinned: new(true)})
	a.update(id, memory.Update{Body: new("port 5")})
	b.update(id, memory.Update{Body: new("port 6")})
	syncInTurn(a, b)
	if b.keep(id); !b.get(id).Pinned {
		t.Error("the winner is not pinned")
	}
}
