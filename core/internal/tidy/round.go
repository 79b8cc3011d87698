package tidy

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// mostOpen is how many proposals may wait in one project. More come once those are answered.
const mostOpen = 30

// finding is a memory that should go, or perhaps should.
type finding struct {
	reason memory.Reason
	memory memory.Memory
	other  memory.Memory // the one to keep in its place, if any
	sure   bool
}

// id names the question that a finding raises: one for each pair of memories,
// and one for each reason to retire a memory by itself.
func (f finding) id() string {
	key := string(f.reason) + f.memory.ID
	if f.other.ID != "" {
		key = min(f.memory.ID, f.other.ID) + max(f.memory.ID, f.other.ID)
	}
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:8])
}

func (f finding) proposal() store.Proposal {
	return store.Proposal{
		ID: f.id(), Project: f.memory.Project, Reason: f.reason,
		Memory: f.memory.ID, MemoryVersion: f.memory.Version, Other: f.other.ID, OtherVersion: f.other.Version,
	}
}

// dismiss makes sure that a finding is never acted on or proposed again.
func dismiss(tx *store.Store, f finding) error {
	p := f.proposal()
	p.Dismissed = true
	return tx.SaveProposal(p)
}

func newRun(s *store.Store, project string, occasion memory.TidyOccasion) *store.TidyRun {
	return &store.TidyRun{ID: memory.NewID(), Project: project, Occasion: occasion, Created: s.Now()}
}

// round acts on findings, within a transaction.
type round struct {
	tx   *store.Store
	run  *store.TidyRun
	open int // the project's proposals
}

// carryOut retires what is sure and may be, proposes the rest, and logs the run
// if it did either. It works in short transactions, so that no note waits for it.
func carryOut(s *store.Store, run *store.TidyRun, findings []finding) error {
	const atOnce = 100
	for some := range slices.Chunk(findings, atOnce) {
		if err := carryOutTogether(s, run, some); err != nil {
			return err
		}
	}
	return nil
}

func carryOutTogether(s *store.Store, run *store.TidyRun, findings []finding) error {
	return s.Transact(func(tx *store.Store) error {
		open, err := tx.OpenProposals(run.Project)
		r, logged := round{tx: tx, run: run, open: len(open)}, len(run.Changes)+run.Proposed
		for i := 0; err == nil && i < len(findings); i++ {
			err = r.settle(findings[i])
		}
		if err != nil || len(run.Changes)+run.Proposed == logged {
			return err
		}
		return tx.SaveTidyRun(*run)
	})
}

func (r *round) settle(f finding) error {
	if !f.sure && r.open >= mostOpen {
		return nil
	}
	open, dismissed, err := r.tx.ProposalStanding(f.id())
	if err != nil || dismissed {
		return err
	}
	if fresh, err := r.refresh(&f); !fresh || err != nil {
		return err
	}
	if f.sure {
		versions, err := r.tx.Versions(f.memory.ID)
		if err != nil {
			return err
		}
		if f.mayRetire(versions) {
			return retire(r.tx, r.run, f, memory.ByTidy)
		}
	}
	if open || r.open >= mostOpen {
		return nil
	}
	r.open, r.run.Proposed = r.open+1, r.run.Proposed+1
	return r.tx.SaveProposal(f.proposal())
}

// refresh reads a finding's memories again, and reports whether they are still
// the active versions that it was made on.
func (r *round) refresh(f *finding) (bool, error) {
	for _, m := range []*memory.Memory{&f.memory, &f.other} {
		if m.ID == "" {
			continue
		}
		stored, err := r.tx.MemoriesByID([]string{m.ID})
		if err != nil || len(stored) == 0 || stored[0].Version != m.Version || stored[0].State != memory.Active {
			return false, err
		}
		*m = stored[0]
	}
	return true, nil
}

// mayRetire reports whether the memory, which has had these versions, may give way
// without the user's word.
func (f finding) mayRetire(versions []memory.Version) bool {
	m, other := f.memory, f.other
	edited := store.AnyBy(versions, memory.ByUser)
	if !edited && f.reason == memory.Replaced && pairOf(entryOf(m), entryOf(other)).relation == compare.Replaces {
		m.Reviewed = false // keeping it in Review said only that it was true then
	}
	broughtBack := len(versions) > 1 && versions[0].By == memory.ByUser
	outranked := m.Kind != memory.Preference || other.Kind == memory.Preference || other.Origin == memory.ByUser
	return !m.Protected() && !broughtBack && outranked && (!broughtIn(m) || other.ID != "" && !broughtIn(other))
}

// broughtIn reports whether a memory came from elsewhere, to be stored as given.
func broughtIn(m memory.Memory) bool { return m.Origin == memory.ByImport || m.Origin == memory.BySync }

// retire takes a memory out of use, and notes in the run how to bring it back.
func retire(tx *store.Store, run *store.TidyRun, f finding, by memory.Origin) error {
	f.memory.State, f.memory.SupersededBy = memory.Superseded, f.other.ID
	if f.other.ID == "" {
		f.memory.State = memory.Archived
	}
	retired, err := tx.SaveMemory(f.memory, by)
	if err != nil {
		return err
	}
	change := store.TidyChange{Reason: f.reason, Memory: retired.ID, Version: retired.Version, Other: f.other.ID}
	if kept := f.other; f.reason == memory.Duplicate && (!kept.Protected() || by == memory.ByUser) {
		change.Sources = slices.DeleteFunc(retired.Sources, func(id string) bool { return slices.Contains(kept.Sources, id) })
		kept.Sources = store.WithSources(kept.Sources, change.Sources)
		if retired.Updated.After(kept.Updated) {
			change.DatedBefore, change.DatedAfter, kept.Updated = kept.Updated, retired.Updated, retired.Updated
		}
		_, err = tx.SaveMemory(kept, by)
	}
	run.Changes = append(run.Changes, change)
	return err
}
