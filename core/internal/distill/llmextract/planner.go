package llmextract

import (
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
)

// When a session is distilled, counted from its last hook.
const (
	afterEnd  = 2 * time.Second // the last reply may not be on disk yet
	afterIdle = 30 * time.Minute
)

// Planner decides when each session is distilled. The plan is in the store, so it
// survives a restart. It is safe for concurrent use.
type Planner struct {
	store *store.Store
	meter *llm.Meter
	wake  chan struct{}
}

// NewPlanner returns a Planner.
func NewPlanner(s *store.Store, meter *llm.Meter) *Planner {
	return &Planner{store: s, meter: meter, wake: make(chan struct{}, 1)}
}

// Plan asks for a session's new exchanges to be distilled: at once if it has
// paused, or else when it has been idle for a while. It does nothing without a
// model, or for a script's session.
func (p *Planner) Plan(id string, paused bool) error {
	if _, inUse := p.meter.Client(); !inUse {
		return nil
	}
	session, err := p.store.Session(id)
	if err != nil || !session.Attended || session.Forgotten {
		return err
	}
	defer p.Wake()
	now := p.store.Now()
	return p.store.UpdateDistillation(session.ID, func(job *store.Distillation) {
		job.Requests, job.Attempts = job.Requests+1, 0
		if waiting := !job.Due.IsZero() && !job.Due.After(now.Add(afterEnd)); waiting {
			return
		}
		if job.Due = now.Add(afterIdle); paused {
			job.Due = now.Add(afterEnd)
		}
	})
}

// Wake tells the Distiller that the plan or the settings have changed.
func (p *Planner) Wake() {
	select {
	case p.wake <- struct{}{}:
	default:
	}
}
