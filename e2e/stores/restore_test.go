package stores

import (
	"testing"

	"jiyi/core/memory"
)

// sharingMachines returns two machines that share the project shop, and its folder on each.
func sharingMachines(t *testing.T) (a, b *machine, onA, onB string) {
	t.Helper()
	remote := newRemote(t)
	a, b = newMachine(t), newMachine(t)
	onA, onB = a.repository("shop"), b.repository("shop")
	check(t, a.Share(onA, remote))
	check(t, b.Share(onB, remote))
	return a, b, onA, onB
}

func TestWhatARestoreBringsBackSurvivesTheNextSync(t *testing.T) {
	a, b, onA, onB := sharingMachines(t)
	forgotten, archived, moved := a.add(onA, "forgotten"), a.add(onA, "archived"), a.add(onA, "moved")
	edited, later := a.add(onA, "first text"), a.add(onA, "forgotten elsewhere, unseen")
	parts := []string{a.add(onA, "part one"), a.add(onA, "part two")}
	syncInTurn(a, b)
	unsent := a.add(onA, "unsent at the backup")
	backup := a.backUp()

	a.sync()
	a.update(forgotten, memory.Update{State: new(memory.Forgotten)})
	a.update(unsent, memory.Update{State: new(memory.Forgotten)})
	a.update(moved, memory.Update{Project: new(memory.Global)})
	a.update(edited, memory.Update{Body: new("second text")})
	_, _, err := a.Merge(parts, memory.Memory{Kind: memory.Note, Body: "merged"})
	check(t, err)
	b.update(archived, memory.Update{State: new(memory.Archived)})
	syncInTurn(b, a, b)
	b.update(later, memory.Update{State: new(memory.Forgotten)})
	b.sync()

	a.restore(backup)
	syncInTurn(a, b, a)
	want := []string{"archived", "first text", "forgotten", "merged", "moved", "part one", "part two", "second text", "unsent at the backup"}
	a.wantInUse(onA, want...)
	b.wantInUse(onB, want...)
	if conflicts, err := a.SyncConflicts(""); len(conflicts) != 1 || err != nil {
		t.Errorf("Review asks about %+v, want the edited memory: %v", conflicts, err)
	}
}

func TestABackupFromBeforeSharingIsNotSharedUntilAsked(t *testing.T) {
	remote, m := newRemote(t), newMachine(t)
	shop := m.repository("shop")
	id := m.add(shop, "wanted after all")
	backup := m.backUp()
	check(t, m.Share(shop, remote))
	m.sync()
	m.update(id, memory.Update{State: new(memory.Forgotten)})
	m.sync()

	m.restore(backup)
	if shares, err := m.Shares(); len(shares) != 0 || err != nil {
		t.Fatalf("the restored store shares %+v: %v", shares, err)
	}
	check(t, m.Share(shop, remote))
	m.sync()
	m.wantInUse(shop, "wanted after all")
}
