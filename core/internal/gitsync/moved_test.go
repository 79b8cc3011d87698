package gitsync

import (
	"testing"

	"jiyi/core/memory"
)

func TestErasingReachesAMachineThatMovedTheMemory(t *testing.T) {
	for _, moveWasSent := range []bool{true, false} {
		remote := newRemote(t)
		a, b := newMachine(t, remote), newMachine(t, remote)
		id := a.add("a secret")
		syncInTurn(a, b)
		b.update(id, memory.Update{Project: new(b.addProject("diary").ID)})
		if moveWasSent {
			b.sync()
		}
		a.erase(id)
		a.sync()
		if result := b.sync(); !result.Erased || len(b.all()) != 0 {
			t.Errorf("the sync gave %+v, and left %+v", result, b.all())
		}
	}
}

func TestAnEditSurvivesAMoveElsewhere(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	here, there := a.addProject("admin"), b.addProject("admin")
	check(t, a.Share(here, remote))
	check(t, b.Share(there, remote))
	id := a.add("before")
	syncInTurn(a, b)
	a.update(id, memory.Update{Project: &here.ID})
	b.update(id, memory.Update{Body: new("edited")})
	syncInTurn(b, a, b, a)
	a.wantActive("before", "edited")
	b.wantActive("before", "edited")
}
