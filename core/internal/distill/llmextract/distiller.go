// Package llmextract distils sessions with a language model, in the background. The
// rules have always run first, and their memories stay until the model has
// given a valid answer for the same exchanges.
package llmextract

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// When a session is distilled, counted from its last hook.
const (
	afterEnd  = 2 * time.Second // the last reply may not be on disk yet
	afterIdle = 30 * time.Minute
)

// Deps are what a Distiller needs of the rest of the core.
type Deps struct {
	// CatchUp returns when what is waiting in a folder's project has been captured.
	CatchUp func(ctx context.Context, folder string)

	// Nearest returns a project's active memories that are closest to a text.
	Nearest func(ctx context.Context, project, text string, limit int) ([]memory.Memory, error)

	// Changed is called after memories were written.
	Changed func()
}

// Distiller works through the sessions that are planned for the model. The plan
// is in the store, so it survives a restart. It is safe for concurrent use.
type Distiller struct {
	Deps
	store *store.Store
	meter *llm.Meter
	log   *slog.Logger

	wake chan struct{}
	turn chan struct{} // held while a session is distilled
}

// New returns a Distiller.
func New(s *store.Store, meter *llm.Meter, log *slog.Logger, deps Deps) *Distiller {
	return &Distiller{Deps: deps, store: s, meter: meter, log: log, wake: make(chan struct{}, 1), turn: make(chan struct{}, 1)}
}

// Plan asks for a session's new exchanges to be distilled: at once if it has
// paused, or else when it has been idle for a while. It does nothing without a
// model, or for a script's session.
func (d *Distiller) Plan(id string, paused bool) error {
	if _, inUse := d.meter.Client(); !inUse {
		return nil
	}
	session, err := d.store.Session(id)
	if err != nil || !session.Attended || session.Forgotten {
		return err
	}
	defer d.Wake()
	now := d.store.Now()
	return d.store.UpdateDistillation(session.ID, func(job *store.Distillation) {
		job.Requests, job.Attempts = job.Requests+1, 0
		if waiting := !job.Due.IsZero() && !job.Due.After(now.Add(afterEnd)); waiting {
			return
		}
		if job.Due = now.Add(afterIdle); paused {
			job.Due = now.Add(afterEnd)
		}
	})
}

// Wake tells Run that the plan or the settings have changed.
func (d *Distiller) Wake() {
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

// Run distils each session when it is due, until ctx ends.
func (d *Distiller) Run(ctx context.Context) {
	for ctx.Err() == nil {
		wait, err := d.runNext(ctx)
		if err != nil && ctx.Err() == nil {
			d.log.Error("distil", "error", err)
		}
		select {
		case <-time.After(wait):
		case <-d.wake:
		case <-ctx.Done():
		}
	}
}

// runNext distils the first session if it is due, and returns how long to wait
// before looking again. Timers stop while a laptop sleeps, so that is never long.
func (d *Distiller) runNext(ctx context.Context) (time.Duration, error) {
	planned, err := d.store.PlannedDistillations(1)
	if _, inUse := d.meter.Client(); err != nil || !inUse || len(planned) == 0 {
		return afterIdle, err
	}
	if wait := planned[0].Due.Sub(d.store.Now()); wait > 0 {
		return min(wait, afterIdle), nil
	}
	if _, err := d.attempt(ctx, planned[0]); err != nil {
		return time.Minute, err
	}
	return 0, nil
}

// Drain distils every planned session now, and returns when each is done or has failed.
func (d *Distiller) Drain(ctx context.Context) (memory.Distilled, error) {
	planned, err := d.store.PlannedDistillations(0)
	if _, inUse := d.meter.Client(); err != nil || !inUse {
		return memory.Distilled{}, err
	}
	return d.attemptAll(ctx, planned)
}

// Retry is Drain, with the sessions that had been given up on.
func (d *Distiller) Retry(ctx context.Context) (memory.Distilled, error) {
	failed, err := d.store.FailedDistillations()
	for i := 0; err == nil && i < len(failed); i++ {
		err = d.store.UpdateDistillation(failed[i].ID, func(job *store.Distillation) { job.Due, job.Attempts = d.store.Now(), 0 })
	}
	if err != nil {
		return memory.Distilled{}, err
	}
	return d.Drain(ctx)
}

// Again distils the whole of a session now. The result takes the place of earlier ones.
func (d *Distiller) Again(ctx context.Context, session memory.Session) (memory.Distilled, error) {
	if !session.Attended || session.Forgotten {
		return memory.Distilled{}, memory.Errorf(memory.Invalid, "A session that a script ran, or that you forgot, is never shown to a model.")
	}
	var planned store.Distillation
	err := d.store.UpdateDistillation(session.ID, func(job *store.Distillation) {
		*job = store.Distillation{ID: job.ID, Due: d.store.Now(), Requests: job.Requests + 1}
		planned = *job
	})
	if err != nil {
		return memory.Distilled{}, err
	}
	return d.attemptAll(ctx, []store.Distillation{planned})
}

func (d *Distiller) attemptAll(ctx context.Context, planned []store.Distillation) (memory.Distilled, error) {
	defer d.Wake()
	var report memory.Distilled
	for _, job := range planned {
		done, err := d.attempt(ctx, job)
		if err != nil {
			return report, err
		}
		report.Sessions, report.Memories = report.Sessions+done.Sessions, report.Memories+done.Memories
	}
	return report, nil
}

// attempt tries a session once, unless that has happened since the plan was
// read, and plans what follows. A fault of the model's is stored, not returned.
func (d *Distiller) attempt(ctx context.Context, planned store.Distillation) (memory.Distilled, error) {
	var done memory.Distilled
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return done, ctx.Err()
	}
	job, err := d.store.Distillation(planned.ID)
	if err != nil || job.Due.IsZero() || job.Attempts > planned.Attempts {
		return done, err
	}
	done, err = d.distil(ctx, job.ID)
	if ctx.Err() != nil {
		return done, ctx.Err()
	}
	fault, known := errors.AsType[llm.Fault](err)
	if err != nil {
		d.log.Error("distil", "session", job.ID, "error", err)
	}
	if err != nil && !known {
		fault = llm.StoreFailed
	}
	return done, d.store.UpdateDistillation(job.ID, func(now *store.Distillation) {
		if now.Fault = string(fault); now.Requests == job.Requests || fault != "" {
			now.Due, now.Attempts = retry(fault, now.Attempts, d.store.Now())
		}
	})
}

// retry returns when to try again after a fault, if ever, and the attempts used by then.
func retry(fault llm.Fault, attempts int, now time.Time) (time.Time, int) {
	pauses := []time.Duration{5 * time.Minute, time.Hour}
	switch fault {
	case "":
		return time.Time{}, 0
	case llm.Offline:
		return now.Add(pauses[0]), attempts
	case llm.DailyCapReached:
		year, month, day := now.Local().Date()
		return time.Date(year, month, day+1, 0, 0, 0, 0, time.Local), attempts
	case llm.RateLimited:
		pauses = []time.Duration{30 * time.Minute, 5 * time.Hour} // a subscription's window
	}
	if !fault.Temporary() || attempts >= len(pauses) {
		return time.Time{}, attempts + 1
	}
	return now.Add(pauses[attempts]), attempts + 1
}
