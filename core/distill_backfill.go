package core

import (
	"context"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Backfill returns the model's progress on the sessions that StartBackfill sent it and,
// unless some are still waiting, an estimate for all that it has not seen.
func (c *Core) Backfill(ctx context.Context) (b memory.Backfill, err error) {
	if err := c.requireModel(); err != nil {
		return b, err
	}
	if started := c.backfill.Load(); started != nil {
		if b, err = c.distiller.Progress(*started, i18n.Of(ctx)); err != nil || b.Waiting > 0 {
			return b, err
		}
	}
	sessions, err := c.distiller.Unseen()
	if err != nil {
		return b, err
	}
	b.Estimate, err = c.distiller.Estimate(sessions)
	return b, err
}

// StartBackfill has the model distill, in the background, every stored session that it has not seen.
func (c *Core) StartBackfill() error {
	if err := c.requireModel(); err != nil {
		return err
	}
	sessions, err := c.distiller.Unseen()
	if err != nil {
		return err
	}
	c.backfill.Store(&sessions)
	return c.planNow(sessions)
}

// StopBackfill takes the sessions that StartBackfill sent off the plan. The session that is under way is finished.
func (c *Core) StopBackfill() error {
	if started := c.backfill.Swap(nil); started != nil {
		return c.distiller.Cancel(*started)
	}
	return nil
}
