// Package llmextract distills sessions with a language model, in the background. The
// rules have always run first, and their memories stay until the model has
// given a valid answer for the same exchanges.
package llmextract

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// setupPoll is how often the settings and keys are looked at while a session has
// failed, since an edit by hand wakes nothing.
const setupPoll = 5 * time.Second

// Deps are what a Distiller needs of the rest of the core.
type Deps struct {
	// CatchUp returns when what is waiting in a folder's project has been captured.
	CatchUp func(ctx context.Context, folder string)

	// Nearest returns a project's active memories that are closest to a text.
	Nearest func(ctx context.Context, project, text string, limit int) ([]memory.Memory, error)
}

// Distiller works through the sessions that its Planner has planned. It is safe for concurrent use.
type Distiller struct {
	*Planner
	Deps
	log *slog.Logger

	turn chan struct{} // held while a session is distilled
}

// New returns a Distiller.
func New(planner *Planner, log *slog.Logger, deps Deps) *Distiller {
	return &Distiller{Planner: planner, Deps: deps, log: log, turn: make(chan struct{}, 1)}
}

// Run distills each session when it is due, until ctx ends.
func (d *Distiller) Run(ctx context.Context) {
	for ctx.Err() == nil {
		wait, err := d.runNext(ctx)
		if err != nil && ctx.Err() == nil {
			d.log.Error("distill", "error", err)
		}
		select {
		case <-time.After(wait):
		case <-d.wake:
		case <-ctx.Done():
		}
	}
}

// runNext distills the sessions that are due, and returns how long to wait before
// looking again. Timers stop while a laptop sleeps, so that is never long.
func (d *Distiller) runNext(ctx context.Context) (time.Duration, error) {
	if _, inUse := d.meter.Client(); !inUse {
		return afterIdle, nil
	}
	anyFailed, err := d.resumeFixed()
	if err != nil {
		return time.Minute, err
	}
	wait := afterIdle
	if anyFailed {
		wait = setupPoll
	}
	planned, err := d.store.PlannedDistillations(0)
	if err != nil || len(planned) == 0 {
		return wait, err
	}
	now := d.store.Now()
	if first := planned[0].Due; first.After(now) {
		return min(first.Sub(now), wait), nil
	}
	due := slices.DeleteFunc(planned, func(job store.Distillation) bool { return job.Due.After(now) })
	if _, err := d.attemptAll(ctx, due); err != nil {
		return time.Minute, err
	}
	return 0, nil
}

// Drain distills every planned session now, and returns when each is done or has failed.
func (d *Distiller) Drain(ctx context.Context) (memory.Distilled, error) {
	if _, inUse := d.meter.Client(); !inUse {
		return memory.Distilled{}, nil
	}
	defer d.Wake()
	if _, err := d.resumeFixed(); err != nil {
		return memory.Distilled{}, err
	}
	planned, err := d.store.PlannedDistillations(0)
	if err != nil {
		return memory.Distilled{}, err
	}
	return d.attemptAll(ctx, planned)
}

// Retry is Drain, with the sessions that had been given up on.
func (d *Distiller) Retry(ctx context.Context) (memory.Distilled, error) {
	failed, err := d.store.FailedDistillations()
	if err != nil {
		return memory.Distilled{}, err
	}
	if err := d.resume(failed, func(store.Distillation) bool { return true }); err != nil {
		return memory.Distilled{}, err
	}
	return d.Drain(ctx)
}

// Again distills the whole of a session now. The result takes the place of earlier ones.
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
	defer d.Wake()
	return d.attemptAll(ctx, []store.Distillation{planned})
}

// attemptAll tries each session once. After a fault that any call would meet, the
// rest are given that fault without a call.
func (d *Distiller) attemptAll(ctx context.Context, planned []store.Distillation) (memory.Distilled, error) {
	var report memory.Distilled
	for i, job := range planned {
		done, failed, err := d.attempt(ctx, job)
		if err != nil {
			return report, err
		}
		report.Sessions, report.Memories = report.Sessions+done.Sessions, report.Memories+done.Memories
		if failed.fault.AffectsAllCalls() {
			return report, d.failAll(planned[i+1:], failed)
		}
	}
	if report.Sessions == 0 {
		return report, nil
	}
	return report, d.resumeAfterSuccess()
}

func (d *Distiller) failAll(planned []store.Distillation, failed failure) error {
	for _, before := range planned {
		err := d.store.UpdateDistillation(before.ID, func(job *store.Distillation) {
			if !attemptedSince(before, *job) {
				failed.record(job, d.store.Now())
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// attemptedSince reports whether another caller has tried a job since it was read.
func attemptedSince(before, job store.Distillation) bool {
	return job.Due.IsZero() || job.Attempts > before.Attempts
}

// attempt tries a session once, unless that has happened since the plan was
// read, and plans what follows. The error is never a fault of the model's.
func (d *Distiller) attempt(ctx context.Context, planned store.Distillation) (done memory.Distilled, failed failure, err error) {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return done, failed, ctx.Err()
	}
	job, err := d.store.Distillation(planned.ID)
	if _, inUse := d.meter.Client(); err != nil || !inUse || attemptedSince(planned, job) {
		return done, failed, err
	}
	setup := d.meter.SetupID()
	d.meter.ForgetContextSize()
	done, err = d.distillSession(llm.WithSession(ctx, job.ID), job.ID)
	if ctx.Err() != nil {
		return done, failed, ctx.Err()
	}
	if err != nil {
		d.log.Error("distill", "session", job.ID, "error", err)
		fault, _ := errors.AsType[llm.Fault](err)
		failed = failure{fault: cmp.Or(fault, llm.StoreFailed), retryAfter: llm.RetryAfter(err), setup: setup}
	}
	return done, failed, d.store.UpdateDistillation(job.ID, func(now *store.Distillation) {
		if failed.fault == "" && now.Requests > job.Requests {
			now.Fault = "" // more work was asked for meanwhile, and keeps its time
			return
		}
		failed.record(now, d.store.Now())
	})
}
