package distill

import (
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func TestWhatWasRemovedStaysSoUnderAnotherID(t *testing.T) {
	written := func(kind memory.Kind, body string, sources ...string) memory.Memory {
		return memory.Memory{ID: memory.NewID(), Kind: kind, Body: body, Sources: sources, Origin: memory.ByModel}
	}
	for name, test := range map[string]struct {
		candidate                 memory.Memory
		whenForgotten, whenErased Outcome
	}{
		"reworded, as another kind":    {written(memory.Decision, "Staging is hosted by Fly.io.", "e1"), Unwanted, Unwanted},
		"in another language":          {written(memory.Fact, "预发布环境托管在云上。", "e1"), Unwanted, Unwanted},
		"with more sources":            {written(memory.Fact, "Fly.io is where staging lives.", "e1", "e2"), Unwanted, Unwanted},
		"the exchange's other point":   {written(memory.Fact, "Invoices get mailed on Mondays, before noon, by the billing job.", "e1"), Added, Unwanted},
		"an unrelated fix":             {written(memory.Fix, "Closing the rows ends the timeouts.", "e1"), Added, Unwanted},
		"something from another turn":  {written(memory.Fact, "Backups are kept for a month.", "e2"), Added, Added},
		"progress that cites the turn": {written(memory.Progress, "Looked at the hosting.", "e1"), Added, Added},
	} {
		for _, erase := range []bool{false, true} {
			s := storetest.Open(t)
			session := memory.Session{ID: "s", Project: storetest.Project(t, s, "app").ID, Attended: true}
			removed, sibling := written(memory.Fact, "our staging runs on Fly.io", "e1"), written(memory.Fact, "invoices get mailed on Mondays", "e1")
			removed.Project, removed.State, sibling.Project = session.Project, memory.Forgotten, session.Project
			storetest.Memory(t, s, removed)
			if err := Withdraw(s, storetest.Memory(t, s, sibling), memory.ByRedistill); err != nil {
				t.Fatal(err)
			}
			want := test.whenForgotten
			if erase {
				want = test.whenErased
				if err := s.Erase(store.Selection{Memories: []string{removed.ID}}); err != nil {
					t.Fatal(err)
				}
			}
			if got, err := Save(s, session, []Candidate{{Memory: test.candidate}}); err != nil || got[0].Outcome != want {
				t.Errorf("%s, erased %t: got %+v, %v, want %s", name, erase, got, err, want)
			}
		}
	}
}
