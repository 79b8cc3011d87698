package tidy

import (
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Proposals returns the open proposals of one project, or of all for "".
func Proposals(s *store.Store, project string) ([]memory.Proposal, error) {
	open, err := s.OpenProposals(project)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, p := range open {
		ids = append(ids, p.Memory, p.Other)
	}
	memories, err := byID(s, ids)
	if err != nil {
		return nil, err
	}
	proposals := make([]memory.Proposal, len(open))
	for i, p := range open {
		proposals[i] = memory.Proposal{ID: p.ID, Reason: p.Reason, Memory: memories[p.Memory], HeldBack: p.HeldBack, Created: p.Created}
		if other, found := memories[p.Other]; found {
			proposals[i].Other = &other
		}
	}
	return proposals, nil
}

// AnswerProposal applies the user's answer to a proposal. Unless the answer is to
// dismiss it, the run that it returns is logged.
func AnswerProposal(s *store.Store, proposal string, choice memory.Choice) (decided memory.TidyRun, err error) {
	err = s.Transact(func(tx *store.Store) error {
		p, err := tx.OpenProposalByPrefix(proposal)
		if err != nil {
			return err
		}
		memories, err := byID(tx, []string{p.Memory, p.Other})
		if err != nil {
			return err
		}
		f := finding{reason: p.Reason, memory: memories[p.Memory], other: memories[p.Other]}
		switch {
		case choice == memory.Dismiss:
			decided.Changes = []memory.Retirement{}
			return keepBoth(tx, f)
		case choice == memory.Reverse && p.Other != "":
			f.memory, f.other = f.other, f.memory
		case choice != memory.Accept:
			return memory.Errorf(memory.Invalid, "A proposal can be accepted or dismissed, and reversed only if it is about two memories.")
		}
		run := newRun(tx, p.Project, memory.OnReview)
		if err := retire(tx, run, f, memory.ByUser); err != nil {
			return err
		}
		change := &run.Changes[0]
		change.ProposedBy, change.Reversed, change.HeldBack = p.Run, choice == memory.Reverse, p.HeldBack
		if decided, err = describe(tx, *run); err != nil {
			return err
		}
		return tx.SaveTidyRun(*run)
	})
	return decided, err
}

// keepBoth dismisses a finding on the user's word, and takes back the subject that
// one of its memories inherited from the other.
func keepBoth(tx *store.Store, f finding) error {
	if f.isReversal() && f.other.ID != "" {
		if err := removeInheritedSubject(tx, f); err != nil {
			return err
		}
	}
	return dismiss(tx, f)
}

func byID(s *store.Store, ids []string) (map[string]memory.Memory, error) {
	found, err := s.MemoriesByID(ids)
	if err != nil {
		return nil, err
	}
	memories := make(map[string]memory.Memory, len(found))
	for _, m := range found {
		memories[m.ID] = m
	}
	return memories, nil
}
