package tidy

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// maxOpenProposals is how many proposals may wait in one project. More are made
// once those are answered. One that holds back what a new memory contradicts is
// made in any case.
const maxOpenProposals = 30

func newRun(s *store.Store, project string, occasion memory.TidyCause) *store.TidyRun {
	return &store.TidyRun{ID: memory.NewID(), Project: project, Occasion: occasion, Created: s.Now()}
}

// apply retires the memories that it may, proposes the rest, and logs the run if
// it did either. It works in short transactions, so that other writes do not wait.
func apply(s *store.Store, run *store.TidyRun, findings []finding) error {
	const batchSize = 100
	for batch := range slices.Chunk(findings, batchSize) {
		if err := s.Transact(func(tx *store.Store) error { return applyBatch(tx, run, batch) }); err != nil {
			return err
		}
	}
	return nil
}

func applyBatch(tx *store.Store, run *store.TidyRun, findings []finding) error {
	open, err := tx.OpenProposals(run.Project)
	if err != nil {
		return err
	}
	a := applier{tx: tx, run: run, openProposals: len(open)}
	loggedBefore := len(run.Changes) + run.Proposed
	for _, f := range findings {
		if err := a.retireOrPropose(f); err != nil {
			return err
		}
	}
	if len(run.Changes)+run.Proposed == loggedBefore {
		return nil
	}
	return tx.SaveTidyRun(*run)
}

// applier acts on findings within one transaction.
type applier struct {
	tx            *store.Store
	run           *store.TidyRun
	openProposals int // in the run's project
}

func (a *applier) retireOrPropose(f finding) error {
	if f.certainty != certain && !a.mayPropose(f) {
		return nil
	}
	status, err := a.tx.ProposalStatus(f.id())
	if err != nil || status.Dismissed {
		return err
	}
	current, err := a.reload(&f)
	if err != nil || !current {
		return err
	}
	if f.certainty == certain {
		versions, err := a.tx.Versions(f.memory.ID)
		if err != nil {
			return err
		}
		if f.mayRetire(versions) {
			return retire(a.tx, a.run, f, memory.ByTidy)
		}
	}
	switch {
	case !status.Open && a.mayPropose(f):
		a.openProposals++
		a.run.Proposed++
		return propose(a.tx, f, a.run.ID)
	case status.Open && !status.HeldBack && f.holdsBack():
		return propose(a.tx, f, status.Run)
	}
	return nil
}

func (a *applier) mayPropose(f finding) bool {
	return a.openProposals < maxOpenProposals || f.holdsBack() && a.run.Occasion == memory.OnNewMemory
}

// reload reads a finding's memories again, and reports whether they are still
// active and say what they did.
func (a *applier) reload(f *finding) (bool, error) {
	for _, m := range []*memory.Memory{&f.memory, &f.other} {
		if m.ID == "" {
			continue
		}
		stored, err := a.tx.Memory(m.ID)
		if memory.CodeOf(err) == memory.NotFound {
			return false, nil
		}
		if err != nil {
			return false, err
		}
		if stored.State != memory.Active || stored.Project != m.Project || stored.Kind != m.Kind || stored.Text() != m.Text() {
			return false, nil
		}
		*m = stored
	}
	return true, nil
}

// propose stores a finding's proposal. If that holds a memory back, the other
// one has to be found in its place, so it inherits the subject.
func propose(tx *store.Store, f finding, run string) (err error) {
	if f.holdsBack() {
		if f.other, err = inheritSubject(tx, f); err != nil {
			return err
		}
	}
	return tx.SaveProposal(f.proposal(run))
}
