package core

import (
	"context"

	"jiyi/internal/i18n"
)

// noModelNotice says, once for a store, what is missed while no model writes memories.
func (c *Core) noModelNotice(ctx context.Context) string {
	const name = "no model"
	if _, inUse := c.meter.Client(); inUse || !c.settings().Inject.Announce || !c.firstTelling(name) {
		return ""
	}
	c.workers.Go(func() { // a hook's reply never waits for a write
		if err := c.store.MarkTold(name); err != nil {
			c.log.Error("record a notice", "error", err)
		}
	})
	return i18n.Of(ctx).T("jiyi: no model writes memories, so most of the preferences, decisions and fixes in your sessions are missed. Run `jiyi init` to set one up.")
}
