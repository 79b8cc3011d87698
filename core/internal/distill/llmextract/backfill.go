package llmextract

import (
	"slices"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Unseen returns the ids of the sessions with exchanges that the model may be shown
// and has not seen, the oldest first.
func (d *Distiller) Unseen() (ids []string, err error) {
	sessions, err := d.store.Sessions("", 0, 0)
	if err != nil {
		return nil, err
	}
	for _, session := range slices.Backward(sessions) {
		off, err := d.store.CaptureOff(session.Project)
		if err != nil {
			return nil, err
		}
		if off || !session.Attended {
			continue
		}
		pending, err := d.pending(session.ID)
		if err != nil {
			return nil, err
		}
		if len(pending) > 0 {
			ids = append(ids, session.ID)
		}
	}
	return ids, nil
}

// Progress counts those of some planned sessions that are waiting, and those whose last attempt failed.
func (p *Planner) Progress(sessions []string, lang i18n.Lang) (memory.Backfill, error) {
	b := memory.Backfill{Total: len(sessions)}
	soon := p.store.Now().Add(afterEnd)
	for _, id := range sessions {
		job, err := p.store.Distillation(id)
		switch {
		case err != nil:
			return b, err
		case !job.Due.IsZero() && !job.Due.After(soon):
			b.Waiting++
		case job.Fault != "":
			b.Failed++
			b.Problem = llm.Fault(job.Fault).Problem(lang)
		}
	}
	return b, nil
}

// Cancel takes sessions off the plan, until their next hook or request.
func (p *Planner) Cancel(sessions []string) error {
	return p.store.Transact(func(tx *store.Store) error {
		for _, id := range sessions {
			if err := tx.UpdateDistillation(id, func(job *store.Distillation) { job.Due, job.Fault = time.Time{}, "" }); err != nil {
				return err
			}
		}
		return nil
	})
}
