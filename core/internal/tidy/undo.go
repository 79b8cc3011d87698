package tidy

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Undo reverses a run, and returns it with the changes that were reversed. A memory that
// has been changed or erased since is left as it is.
//
// Memories that tidying retired are restored, and are not retired again. The run's
// proposals are withdrawn, and the accepted ones are undone first. If the run was the
// user's answer to a proposal, that proposal is open again.
func Undo(s *store.Store, id string) (undone memory.TidyRun, err error) {
	err = s.Transact(func(tx *store.Store) error {
		run, err := tx.TidyRunByPrefix(id)
		if err != nil {
			return err
		}
		if !run.Undone.IsZero() {
			return memory.Errorf(memory.Conflict, "That run has been undone already.")
		}
		runs, err := answersTo(tx, run)
		if err != nil {
			return err
		}
		var reversed []store.TidyChange
		for _, r := range append(runs, run) {
			changes, err := undoChanges(tx, r)
			if err != nil {
				return err
			}
			reversed = append(reversed, changes...)
		}
		withdrawn, err := withdrawProposals(tx, run)
		if err != nil {
			return err
		}
		reopened, err := isAnswerOpen(tx, run)
		if err != nil {
			return err
		}
		run.Changes, run.Undone = reversed, tx.Now()
		undone, err = describe(tx, run)
		undone.Withdrawn, undone.Reopened = withdrawn, reopened
		return err
	})
	return undone, err
}

// answersTo returns the runs in which the user accepted a run's proposals, the latest first.
func answersTo(tx *store.Store, run store.TidyRun) ([]store.TidyRun, error) {
	runs, err := tx.TidyRuns(run.Project, 0)
	return slices.DeleteFunc(runs, func(r store.TidyRun) bool {
		return !r.Undone.IsZero() || !slices.ContainsFunc(r.Changes, func(c store.TidyChange) bool { return c.ProposedBy == run.ID })
	}), err
}

// undoChanges marks a run as undone, and returns those of its changes that it could reverse.
func undoChanges(tx *store.Store, run store.TidyRun) (reversed []store.TidyChange, err error) {
	run.Undone = tx.Now()
	if err := tx.SaveTidyRun(run); err != nil {
		return nil, err
	}
	for _, c := range slices.Backward(run.Changes) {
		f, err := findingOf(tx, c)
		if err != nil {
			return nil, err
		}
		if f.memory.Version != c.Version {
			continue
		}
		if err := reactivate(tx, &f, c); err != nil {
			return nil, err
		}
		if run.Occasion == memory.OnReview {
			err = reopen(tx, f, c)
		} else {
			err = keepBoth(tx, f)
		}
		if err != nil {
			return nil, err
		}
		reversed = append(reversed, c)
	}
	return reversed, nil
}

// findingOf returns the finding behind a change, with its memories as they are now.
func findingOf(tx *store.Store, c store.TidyChange) (finding, error) {
	memories, err := byID(tx, []string{c.Memory, c.Other})
	return finding{reason: c.Reason, memory: memories[c.Memory], other: memories[c.Other]}, err
}

// reactivate puts a retired memory back in use, and takes back what the other one inherited from it.
func reactivate(tx *store.Store, f *finding, c store.TidyChange) (err error) {
	f.memory.State, f.memory.SupersededBy = memory.Active, ""
	if f.memory, err = tx.SaveMemory(f.memory, memory.ByUser); err != nil || f.other.ID == "" {
		return err
	}
	f.other.Sources = without(f.other.Sources, c.Sources)
	if f.other.Updated.Equal(c.DatedAfter) {
		f.other.Updated = c.DatedBefore
	}
	f.other, err = tx.SaveMemory(f.other, memory.ByUser)
	return err
}

// reopen makes the proposal that a change answered open again, as it was before.
func reopen(tx *store.Store, f finding, c store.TidyChange) (err error) {
	if c.Other != "" && f.other.State != memory.Active {
		return nil // there is nothing to choose between any more
	}
	if inheritedOnAnswer := !c.HeldBack || c.Reversed; f.isReversal() && inheritedOnAnswer {
		if err := removeInheritedSubject(tx, f); err != nil {
			return err
		}
		if f.other, err = tx.Memory(f.other.ID); err != nil {
			return err
		}
	}
	if c.Reversed {
		f.memory, f.other = f.other, f.memory
	}
	p := f.proposal(c.ProposedBy)
	p.HeldBack = c.HeldBack
	return tx.SaveProposal(p)
}

// withdrawProposals deletes a run's open proposals, and returns their number.
func withdrawProposals(tx *store.Store, run store.TidyRun) (int, error) {
	open, err := tx.OpenProposals(run.Project)
	if err != nil {
		return 0, err
	}
	open = slices.DeleteFunc(open, func(p store.Proposal) bool { return p.Run != run.ID })
	for _, p := range open {
		if err := tx.DeleteProposal(p.ID); err != nil {
			return 0, err
		}
		if !p.HeldBack {
			continue
		}
		memories, err := byID(tx, []string{p.Memory, p.Other})
		if err != nil {
			return 0, err
		}
		if err := removeInheritedSubject(tx, finding{memory: memories[p.Memory], other: memories[p.Other]}); err != nil {
			return 0, err
		}
	}
	return len(open), nil
}

// isAnswerOpen reports whether a run answered a proposal that is open now.
func isAnswerOpen(tx *store.Store, run store.TidyRun) (bool, error) {
	if run.Occasion != memory.OnReview || len(run.Changes) == 0 {
		return false, nil
	}
	c := run.Changes[0]
	status, err := tx.ProposalStatus(finding{reason: c.Reason, memory: memory.Memory{ID: c.Memory}, other: memory.Memory{ID: c.Other}}.id())
	return status.Open, err
}
