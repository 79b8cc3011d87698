package tidy

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Log returns the latest runs in one project, or in all for "".
func Log(s *store.Store, project string, limit int) ([]memory.TidyRun, error) {
	stored, err := s.TidyRuns(project, limit)
	if err != nil {
		return nil, err
	}
	runs := make([]memory.TidyRun, len(stored))
	for i, run := range stored {
		if runs[i], err = describe(s, run); err != nil {
			return nil, err
		}
	}
	return runs, nil
}

// describe returns a stored run with the titles of its memories.
func describe(s *store.Store, run store.TidyRun) (memory.TidyRun, error) {
	var ids []string
	for _, c := range run.Changes {
		ids = append(ids, c.Memory, c.Other)
	}
	memories, err := byID(s, ids)
	if err != nil {
		return memory.TidyRun{}, err
	}
	changes := make([]memory.Retirement, len(run.Changes))
	for i, c := range run.Changes {
		changes[i] = memory.Retirement{
			Reason: c.Reason, Memory: c.Memory, Title: memories[c.Memory].Title,
			Other: c.Other, OtherTitle: memories[c.Other].Title,
		}
	}
	return memory.TidyRun{
		ID: run.ID, Project: run.Project, Occasion: run.Occasion, Changes: changes,
		Proposed: run.Proposed, Created: run.Created, Undone: run.Undone,
	}, nil
}

// Undo restores the memories that a run retired, and returns the run with those
// changes. Tidying does not retire them again. A memory that has been changed or
// erased since is left as it is.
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

// restore undoes one change, and reports whether that was still possible.
func restore(tx *store.Store, c store.TidyChange) (bool, error) {
	f, err := findingOf(tx, c)
	if err != nil || f.memory.Version != c.Version {
		return false, err
	}
	if err := reactivate(tx, &f, c); err != nil {
		return false, err
	}
	return true, keepBoth(tx, f)
}

// findingOf returns the finding behind a change, with its memories as they are now.
func findingOf(tx *store.Store, c store.TidyChange) (finding, error) {
	memories, err := byID(tx, []string{c.Memory, c.Other})
	return finding{reason: c.Reason, memory: memories[c.Memory], other: memories[c.Other]}, err
}

// reactivate puts a retired memory back in use, and takes back what the other one inherited from it.
func reactivate(tx *store.Store, f *finding, c store.TidyChange) (err error) {
	f.memory.State, f.memory.SupersededBy = memory.Active, ""
	if _, err := tx.SaveMemory(f.memory, memory.ByUser); err != nil || f.other.ID == "" {
		return err
	}
	f.other.Sources = without(f.other.Sources, c.Sources)
	if f.other.Updated.Equal(c.DatedAfter) {
		f.other.Updated = c.DatedBefore
	}
	f.other, err = tx.SaveMemory(f.other, memory.ByUser)
	return err
}
