package gitsync

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func TestEvidenceTravelsAndOutlivesAMachineThatDropsIt(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	m := storetest.Memory(t, a.store, memory.Memory{
		Project: a.project.ID, Kind: memory.Fix, Body: "Close the rows.", Pinned: true, FixStatus: memory.FixUnverified,
		Quote: "see " + a.project.Folders[0] + "/db.go\n+++\n别忘了",
	})
	syncInTurn(a, b)
	got := b.get(m.ID)
	if got.Quote != "see ./db.go\n+++\n别忘了" || got.FixStatus != memory.FixUnverified {
		t.Fatalf("arrived as %+v", got)
	}

	got.FixStatus = memory.FixConfirmed
	storetest.Memory(t, b.store, got)
	syncInTurn(b, a)
	if got = a.get(m.ID); got.FixStatus != memory.FixConfirmed || !got.Pinned {
		t.Fatalf("after a change of status alone: %+v", got)
	}

	editByHand(t, remote, func(folder string) { // as the first release archives it
		path := filepath.Join(folder, m.ID+".md")
		file, err := os.ReadFile(path)
		check(t, err)
		file = regexp.MustCompile(`(?m)^(quote|fix_status) = .*\n`).ReplaceAll(file, nil)
		check(t, os.WriteFile(path, regexp.MustCompile(`'active'`).ReplaceAll(file, []byte(`'archived'`)), 0o600))
	})
	syncInTurn(a, b)
	if got = a.get(m.ID); got.State != memory.Archived || got.Quote == "" || got.FixStatus != memory.FixConfirmed || !got.Pinned || len(a.all()) != 1 {
		t.Errorf("after the keys were dropped: %+v", a.all())
	}
	before := history(t, remote)
	if syncInTurn(a, b); history(t, remote) != before {
		t.Error("the machines go on pushing")
	}
}
