package core

import (
	"context"
	"time"

	"jiyi/core/internal/redistill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Redistill runs the rules over every stored exchange again. Their memories take
// the place of the rules' earlier ones that the user never touched. It calls no
// model: PlanDistilling does that for the sessions in the report.
func (c *Core) Redistill(ctx context.Context) (memory.RedistillReport, error) {
	c.redistilling.Lock()
	defer c.redistilling.Unlock()
	if _, err := c.capture.Drain(ctx); err != nil {
		return memory.RedistillReport{}, err
	}
	_, modelInUse := c.meter.Client()
	report, err := redistill.Redistiller{Store: c.store, Extractor: c.capture.Extractor(), Reread: c.reread, ForModel: modelInUse}.Run(ctx)
	report.Model = modelInUse
	return report, err
}

// reread lets a session whose transcript cannot be read go on with its stored exchanges.
func (c *Core) reread(ctx context.Context, session memory.Session) []string {
	rewound, err := c.capture.Reread(ctx, session)
	if err != nil && ctx.Err() == nil {
		c.log.Error("read a transcript again", "session", session.ID, "error", err)
	}
	return rewound
}

// UndoRedistill undoes the latest Redistill, and the model's work on its sessions.
func (c *Core) UndoRedistill() (memory.RedistillReport, error) {
	c.redistilling.Lock()
	defer c.redistilling.Unlock()
	return redistill.Undo(c.store)
}

// upgradedAt returns when the store was upgraded with the first release's automatic
// memories in it. It is zero for any other store, and once those have been redistilled.
func (c *Core) upgradedAt() time.Time {
	offer, _ := c.store.Activity(store.RedistillOfferTask, "") // checkStore reports a store that cannot be read
	return offer.Succeeded
}

// redistillNotice offers `jiyi redistill`, once.
func (c *Core) redistillNotice(ctx context.Context, req memory.InjectRequest) string {
	if !req.Attended || c.upgradedAt().IsZero() || !c.firstTelling(store.RedistillOfferTask) {
		return ""
	}
	c.workers.Go(func() {
		if err := c.store.MarkTold(store.RedistillOfferTask); err != nil {
			c.log.Error("record a notice", "error", err)
		}
	})
	return i18n.Of(ctx).T("jiyi now writes better memories. Run `jiyi redistill` to replace the automatic ones from before the upgrade; it can be undone.")
}

// checkRedistill reports a run that was cut short, or else makes the same offer for a month.
func (c *Core) checkRedistill(lang i18n.Lang) []memory.Check {
	check := memory.Check{ID: "redistill", Name: lang.T("Older memories")}
	if unfinished, _ := c.failures(redistill.Task); unfinished > 0 {
		return []memory.Check{check.Fail(
			lang.T("`jiyi redistill` has not finished, so some memories are out of use."),
			lang.T("Unless it is still running, run it again, or undo it with `jiyi redistill --undo`."))}
	}
	if c.store.Now().Sub(c.upgradedAt()) > 30*24*time.Hour {
		return nil
	}
	return []memory.Check{check.Warn(
		lang.T("Automatic memories from before the upgrade are in use, and some may be wrong."),
		lang.T("Run `jiyi redistill` to write them again from the stored exchanges. It can be undone."))}
}
