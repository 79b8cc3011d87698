package tidy

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Log returns the latest runs in one project, or in all for "".
func Log(s *store.Store, project string, limit int) ([]memory.TidyRun, error) {
	stored, err := s.TidyRuns(project, limit)
	runs := make([]memory.TidyRun, len(stored))
	for i := 0; err == nil && i < len(stored); i++ {
		runs[i], err = describe(s, stored[i])
	}
	return runs, err
}

func describe(s *store.Store, run store.TidyRun) (memory.TidyRun, error) {
	var ids []string
	for _, c := range run.Changes {
		ids = append(ids, c.Memory, c.Other)
	}
	memories, err := byID(s, ids)
	changes := make([]memory.Retirement, len(run.Changes))
	for i, c := range run.Changes {
		changes[i] = memory.Retirement{
			Reason: c.Reason, Memory: c.Memory, Title: memories[c.Memory].Title, Other: c.Other, OtherTitle: memories[c.Other].Title,
		}
	}
	return memory.TidyRun{
		ID: run.ID, Project: run.Project, Occasion: run.Occasion, Changes: changes, Proposed: run.Proposed, Created: run.Created, Undone: run.Undone,
	}, err
}

// Undo brings back what a run retired, for good, and returns the run with those
// changes. A memory that has been changed or erased since is left as it is.
func Undo(s *store.Store, id string) (undone memory.TidyRun, err error) {
	err = s.Transact(func(tx *store.Store) error {
		run, err := tx.TidyRunByPrefix(id)
		if err != nil {
			return err
		}
		if !run.Undone.IsZero() {
			return memory.Errorf(memory.Conflict, "That run has been undone already.")
		}
		run.Undone = tx.Now()
		if err := tx.SaveTidyRun(run); err != nil {
			return err
		}
		changes := run.Changes
		run.Changes = nil
		for _, c := range slices.Backward(changes) {
			restored, err := restore(tx, c)
			if err != nil {
				return err
			}
			if restored {
				run.Changes = append(run.Changes, c)
			}
		}
		undone, err = describe(tx, run)
		return err
	})
	return undone, err
}

func restore(tx *store.Store, c store.TidyChange) (bool, error) {
	memories, err := byID(tx, []string{c.Memory, c.Other})
	m, other := memories[c.Memory], memories[c.Other]
	if err != nil || m.Version != c.Version {
		return false, err
	}
	m.State, m.SupersededBy = memory.Active, ""
	if _, err := tx.SaveMemory(m, memory.ByUser); err != nil {
		return false, err
	}
	if other.ID != "" {
		other.Sources = slices.DeleteFunc(other.Sources, func(id string) bool { return slices.Contains(c.Sources, id) })
		if other.Updated.Equal(c.DatedAfter) {
			other.Updated = c.DatedBefore
		}
		if _, err := tx.SaveMemory(other, memory.ByUser); err != nil {
			return false, err
		}
	}
	return true, dismiss(tx, finding{reason: c.Reason, memory: m, other: other})
}
