package core

import (
	"context"
	"slices"

	"jiyi/core/internal/purge"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// backupsHolding returns the backups in which a purge would find something.
func (c *Core) backupsHolding(ctx context.Context, request memory.Purge, erased []memory.Memory) []string {
	// Each part is tried alone, since a backup may be older than some of them.
	parts := []memory.Purge{{Text: request.Text}, {Session: request.Session}}
	for _, m := range erased {
		if request.Text != "" {
			break
		}
		parts = append(parts, memory.Purge{Memories: []string{m.ID}})
		if purge.IsDistinctive(m.Body) {
			parts = append(parts, memory.Purge{Text: m.Body})
		}
	}
	return c.backups.Matching(ctx, func(archived *store.Store) bool {
		return slices.ContainsFunc(parts, func(part memory.Purge) bool { return wouldErase(archived, part) })
	})
}

// wouldErase errs on the side of a warning where the store cannot be read.
func wouldErase(s *store.Store, request memory.Purge) bool {
	plan, err := purge.New(s, request)
	if err != nil {
		return memory.CodeOf(err) == memory.Internal
	}
	erasure, err := plan.Describe()
	return err != nil || !erasure.Empty()
}
