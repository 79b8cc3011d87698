package tidy

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// retire supersedes a finding's memory, or archives it if no other takes its
// place, and notes in the run how to undo that.
func retire(tx *store.Store, run *store.TidyRun, f finding, by memory.Origin) error {
	heldBack, err := tx.HeldBackBy(f.memory.ID) // retiring it closes these proposals
	if err != nil {
		return err
	}
	m := f.memory
	m.State, m.SupersededBy = memory.Superseded, f.other.ID
	if f.other.ID == "" {
		m.State = memory.Archived
	}
	if m, err = tx.SaveMemory(m, by); err != nil {
		return err
	}
	change := store.TidyChange{Reason: f.reason, Memory: m.ID, Version: m.Version, Other: f.other.ID}
	switch {
	case f.isReversal():
		f.other, err = inheritSubject(tx, f)
	case f.reason == memory.Duplicate && (!f.other.Protected() || by == memory.ByUser):
		f.other, err = tx.SaveMemory(mergeSources(f.other, m, &change), by)
	}
	if err != nil {
		return err
	}
	run.Changes = append(run.Changes, change)
	if f.other.ID == "" {
		return nil
	}
	return keepHeldBack(tx, heldBack, f, run.ID)
}

// mergeSources gives the kept memory a duplicate's sources and its date, if that
// is later, and notes both in the change.
func mergeSources(kept, duplicate memory.Memory, change *store.TidyChange) memory.Memory {
	change.Sources = without(duplicate.Sources, kept.Sources)
	kept.Sources = store.WithSources(kept.Sources, change.Sources)
	if duplicate.Updated.After(kept.Updated) {
		change.DatedBefore, change.DatedAfter = kept.Updated, duplicate.Updated
		kept.Updated = duplicate.Updated
	}
	return kept
}

// keepHeldBack hands the proposals by which a retired memory held others back
// over to its successor. It releases the memories that the successor returns to,
// and all of them if the user has chosen one of them as the successor.
func keepHeldBack(tx *store.Store, proposals []store.Proposal, retired finding, run string) error {
	if slices.ContainsFunc(proposals, func(p store.Proposal) bool { return p.Memory == retired.other.ID }) {
		return nil
	}
	for _, p := range proposals {
		held, err := tx.Memory(p.Memory)
		if err != nil {
			return err
		}
		if retired.isReversal() && statementOf(retired.other).AgreesWith(statementOf(held)) {
			continue
		}
		f := finding{reason: p.Reason, memory: held, other: retired.other, certainty: probable, stated: true}
		status, err := tx.ProposalStatus(f.id())
		if err != nil {
			return err
		}
		if status.Dismissed {
			continue
		}
		if err := tx.SaveProposal(f.proposal(run)); err != nil {
			return err
		}
	}
	return nil
}

// without returns the items of a list that are not among the others.
func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool { return slices.Contains(others, item) })
}
