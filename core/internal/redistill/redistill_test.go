package redistill

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

// answerExtractor makes a fact of each answer, under an id that no old memory has.
type answerExtractor struct{}

func (answerExtractor) Extract(in distill.Input) ([]distill.Candidate, error) {
	var found []distill.Candidate
	for _, e := range in.Exchanges {
		found = append(found, distill.Candidate{Memory: memory.Memory{
			ID: "new-" + e.ID, Kind: memory.Fact, Body: e.Answer, Origin: memory.ByRules, Sources: []string{e.ID}, Created: e.Created,
		}})
	}
	return found, nil
}

func noTranscript(context.Context, memory.Session) []string { return nil }

const (
	oldText = "Cause: exports time out, fix it"
	newText = "Exports time out after a minute."
)

// rig is a store with one exchange, and the memory "old" that earlier rules made of it.
type rig struct {
	*store.Store
	t       *testing.T
	project string
	now     time.Time
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{Store: storetest.Open(t), t: t, now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	r.Now = func() time.Time { r.now = r.now.Add(time.Second); return r.now }
	r.project = storetest.Project(t, r.Store, "app").ID
	r.check(r.SaveSession(memory.Session{ID: "s", Project: r.project, Attended: true}))
	r.check(r.SaveExchange(memory.Exchange{ID: "e1", Project: r.project, Session: "s", Prompt: "fix it", Answer: newText}))
	storetest.Memory(t, r.Store, memory.Memory{ID: "old", Project: r.project, Session: "s", Kind: memory.Fact, Body: oldText, Sources: []string{"e1"}})
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) change(id string, by memory.Origin, edit func(*memory.Memory)) {
	r.t.Helper()
	m, err := r.Memory(id)
	r.check(err)
	edit(&m)
	_, err = r.SaveMemory(m, by)
	r.check(err)
}

func (r *rig) run() memory.RedistillReport {
	r.t.Helper()
	report, err := Redistiller{Store: r.Store, Extractor: answerExtractor{}, Reread: noTranscript}.Run(r.t.Context())
	r.check(err)
	return report
}

func (r *rig) wantActive(want ...string) {
	r.t.Helper()
	active, err := r.Memories(memory.Filter{State: memory.Active})
	r.check(err)
	var got []string
	for _, m := range active {
		got = append(got, m.ID)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		r.t.Errorf("the active memories are %q, want %q", got, want)
	}
}

func TestRedistillUndoAndAgain(t *testing.T) {
	r := newRig(t)
	for range 2 {
		if report := r.run(); report.Retired != 1 || report.Added != 1 {
			t.Errorf("got %+v", report)
		}
		r.wantActive("new-e1")
		if old, err := r.Memory("old"); err != nil || old.SupersededBy != "new-e1" {
			t.Errorf("got %+v, %v", old, err)
		}
		if report, err := Undo(r.Store); err != nil || report.Retired != 1 || report.Added != 1 {
			t.Errorf("Undo() = %+v, %v", report, err)
		}
		r.wantActive("old")
	}
}

func TestWhatBecomesOfAnOldMemory(t *testing.T) {
	for name, test := range map[string]struct {
		by   memory.Origin
		edit func(*memory.Memory)
		want []string
	}{
		"reviewed":              {memory.ByUser, func(m *memory.Memory) { m.Reviewed = true }, []string{"old"}},
		"edited by a teammate":  {memory.BySync, func(m *memory.Memory) { m.Body += " soon" }, []string{"old"}},
		"written by a model":    {memory.ByModel, func(m *memory.Memory) { m.Origin = memory.ByModel }, []string{"old"}},
		"archived":              {memory.ByUser, func(m *memory.Memory) { m.State = memory.Archived }, nil},
		"forgotten":             {memory.ByUser, func(m *memory.Memory) { m.State = memory.Forgotten }, nil},
		"outdated by the agent": {memory.ByClaude, func(m *memory.Memory) { m.State = memory.Superseded }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.change("old", test.by, test.edit)
			r.run()
			r.wantActive(test.want...)
		})
	}
}

func TestTheSuccessorOfAMemoryThatItsSessionWasGivenIsNoEcho(t *testing.T) {
	r := newRig(t)
	r.change("old", memory.ByRules, func(m *memory.Memory) { m.Body = "Cause: " + newText })
	r.check(r.SaveInjection(memory.Injection{Project: r.project, Session: "s", Items: []memory.Injected{{Memory: "old"}}}))
	r.run()
	r.wantActive("new-e1")
}

func TestUndoLeavesWhatHasHappenedSince(t *testing.T) {
	for name, test := range map[string]struct {
		meanwhile func(r *rig)
		want      []string
	}{
		"the new one was pinned": {
			func(r *rig) { r.change("new-e1", memory.ByUser, func(m *memory.Memory) { m.Pinned = true }) },
			[]string{"new-e1"},
		},
		"the new one was forgotten": {
			func(r *rig) { r.change("new-e1", memory.ByUser, func(m *memory.Memory) { m.State = memory.Forgotten }) },
			nil,
		},
		"a later exchange replaced it": {
			func(r *rig) {
				r.check(r.SaveExchange(memory.Exchange{ID: "e2", Project: r.project, Session: "s"}))
				storetest.Memory(r.t, r.Store, memory.Memory{ID: "later", Project: r.project, Session: "s", Body: "Exports stream.", Sources: []string{"e2"}})
				r.change("new-e1", memory.ByTidy, func(m *memory.Memory) { m.State, m.SupersededBy = memory.Superseded, "later" })
			},
			[]string{"later"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.run()
			test.meanwhile(r)
			_, err := Undo(r.Store)
			r.check(err)
			r.wantActive(test.want...)
		})
	}
}

// failingExtractor checks that it does not see the old memory in use, and then fails.
type failingExtractor struct{ r *rig }

func (x failingExtractor) Extract(distill.Input) ([]distill.Candidate, error) {
	x.r.wantActive()
	return nil, errors.New("cut short")
}

func TestARunThatWasCutShortIsVisibleAndCanBeUndone(t *testing.T) {
	r := newRig(t)
	if _, err := (Redistiller{Store: r.Store, Extractor: failingExtractor{r}, Reread: noTranscript}).Run(t.Context()); err == nil {
		t.Fatal("the run did not fail")
	}
	if unfinished, err := r.Failures(Task); err != nil || len(unfinished) != 1 {
		t.Errorf("got %+v, %v", unfinished, err)
	}
	_, err := Undo(r.Store)
	r.check(err)
	r.wantActive("old")
	if unfinished, err := r.Failures(Task); err != nil || len(unfinished) != 0 {
		t.Errorf("after undoing: %+v, %v", unfinished, err)
	}
}
