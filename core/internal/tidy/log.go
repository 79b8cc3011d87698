package tidy

import (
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
