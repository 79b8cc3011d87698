package tidy

import (
	"context"
	"slices"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// AfterMerge deals with the repeats and reversals in a project that another has just been
// merged into. It asks no model, and archives nothing for its age.
func AfterMerge(ctx context.Context, s *store.Store, project string) error {
	active, err := s.Memories(memory.Filter{Project: project, State: memory.Active})
	if err != nil {
		return err
	}
	duplicates, distinct := findDuplicates(entriesOf(active))
	for i, f := range duplicates {
		duplicates[i].copied = f.memory.Text() == f.other.Text()
	}
	pairs, err := relatedPairs(ctx, newTimeline(s), distinct)
	if err != nil {
		return err
	}
	return apply(s, newRun(s, project, memory.OnMerge), slices.Concat(duplicates, findingsOf(pairs)))
}

// AfterSplit completes the undoing of a merge into a project. It restores each memory that
// has been retired since the merge in favour of one that is now in another project.
func AfterSplit(tx *store.Store, project string, merged time.Time) error {
	runs, err := tx.TidyRuns(project, 0)
	if err != nil {
		return err
	}
	for _, run := range runs {
		if run.Created.Before(merged) || !run.Undone.IsZero() {
			continue
		}
		for _, c := range slices.Backward(run.Changes) {
			f, err := findingOf(tx, c)
			if err != nil {
				return err
			}
			if f.other.ID == "" || f.other.Project == f.memory.Project || f.memory.Version != c.Version {
				continue
			}
			if err := reactivate(tx, &f, c); err != nil {
				return err
			}
		}
	}
	return nil
}
