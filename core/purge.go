package core

import (
	"context"
	"errors"

	"jiyi/core/internal/gitsync"
	"jiyi/core/internal/purge"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Purge erases things for good, or with Preview says what it would erase. When
// it returns, their text is in none of the store's files.
func (c *Core) Purge(ctx context.Context, request memory.Purge) (erasure memory.Erasure, err error) {
	if len(request.Memories) == 0 && request.Session == "" && request.Text == "" {
		return erasure, memory.Errorf(memory.Invalid, "Name the memories, the session or the text to erase.")
	}
	// Queued jobs and unsaved log entries must not store the text again afterwards.
	if _, err := c.capture.Drain(ctx); err != nil {
		return erasure, err
	}
	if err := c.injections.Flush(); err != nil {
		return erasure, err
	}

	if request.Preview {
		return c.previewPurge(ctx, request)
	}
	err = c.store.Transact(func(tx *store.Store) error {
		plan, err := purge.New(tx, request)
		if err != nil {
			return err
		}
		if erasure, err = plan.Describe(); err != nil {
			return err
		}
		if err := plan.Apply(); err != nil {
			return err
		}
		_, err = gitsync.EraseCopiedVersions(tx)
		return err
	})
	if err != nil {
		return erasure, err
	}
	err = c.scrub(ctx)
	erasure.Backups = c.backupsHolding(ctx, request, erasure.Memories)
	return erasure, err
}

func (c *Core) previewPurge(ctx context.Context, request memory.Purge) (memory.Erasure, error) {
	plan, err := purge.New(c.store, request)
	if err != nil {
		return memory.Erasure{}, err
	}
	erasure, err := plan.Describe()
	if err != nil {
		return erasure, err
	}
	if erasure.Empty() {
		erasure.Backups = c.backupsHolding(ctx, request, nil)
	}
	erasure.Related, erasure.MoreRelated, err = plan.Related()
	return erasure, err
}

// scrub removes erased text from every file that may still contain it.
func (c *Core) scrub(ctx context.Context) error {
	if err := c.index.Scrub(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	return errors.Join(c.store.Scrub(), c.sync.DropClones())
}
