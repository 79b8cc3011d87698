// Package tidy keeps memories true over time. It retires a memory where it is
// sure, and proposes that where it is not. It never deletes, never changes what
// the user has had a hand in, and logs each run so that it can be undone.
package tidy

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Task is the store's activity for tidying when idle.
const Task = "tidy"

const (
	idleAfter    = 10 * time.Minute
	betweenIdles = 24 * time.Hour
)

// Nearest returns a project's active memories that are closest to a text.
type Nearest func(ctx context.Context, project, text string, limit int) ([]memory.Memory, error)

// Tidier tidies projects. It is safe for concurrent use.
type Tidier struct {
	store   *store.Store
	meter   *llm.Meter
	nearest Nearest
	log     *slog.Logger
	changed func()

	busy chan struct{}
	mu   sync.Mutex // one run at a time
}

// New returns a Tidier that calls changed after it has stored something.
func New(s *store.Store, meter *llm.Meter, nearest Nearest, log *slog.Logger, changed func()) *Tidier {
	return &Tidier{store: s, meter: meter, nearest: nearest, log: log, changed: changed, busy: make(chan struct{}, 1)}
}

// Postpone tells Run that the server is not idle.
func (t *Tidier) Postpone() {
	select {
	case t.busy <- struct{}{}:
	default:
	}
}

// Run tidies every project once the server falls idle, until ctx ends. Its timer
// is set by activity alone, so nothing runs in between.
func (t *Tidier) Run(ctx context.Context) {
	idle := time.NewTimer(idleAfter)
	defer idle.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.busy:
			idle.Reset(idleAfter)
		case <-idle.C:
			if err := t.whenIdle(ctx); err != nil && ctx.Err() == nil {
				t.log.Error("tidy", "error", errors.Join(err, t.store.RecordFailure(Task, "", err)))
			}
		}
	}
}

// whenIdle tidies every project, unless that was done within a day.
func (t *Tidier) whenIdle(ctx context.Context) error {
	last, err := t.store.Activity(Task, "")
	if err != nil || t.store.Now().Sub(last.Succeeded) < betweenIdles {
		return err
	}
	projects, err := t.store.Projects()
	if err != nil {
		return err
	}
	for _, p := range append(projects, memory.Project{ID: memory.Global}) {
		if _, err := t.Tidy(ctx, p, memory.OnIdle); err != nil {
			return err
		}
	}
	return t.store.RecordSuccess(Task, "")
}

// Tidy goes through one project's active memories.
func (t *Tidier) Tidy(ctx context.Context, p memory.Project, occasion memory.TidyOccasion) (memory.TidyRun, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.changed()
	run := newRun(t.store, p.ID, occasion)
	findings, err := t.survey(ctx, p, run)
	fault, unaided := errors.AsType[llm.Fault](err)
	if err != nil && !unaided {
		return memory.TidyRun{}, err
	}
	err = errors.Join(carryOut(t.store, run, findings), t.store.PruneProposals(p.ID))
	if err == nil && occasion == memory.OnRequest {
		err = t.store.SaveTidyRun(*run) // even one that found nothing
	}
	if err != nil {
		return memory.TidyRun{}, err
	}
	report, err := describe(t.store, *run)
	if unaided {
		report.Problem = fault.Cause(i18n.Of(ctx))
	}
	return report, err
}

// survey returns all that there is to do in a project, the surest first. With an
// llm.Fault it returns what was found without the model.
func (t *Tidier) survey(ctx context.Context, p memory.Project, run *store.TidyRun) ([]finding, error) {
	active, err := t.store.Memories(memory.Filter{Project: p.ID, State: memory.Active})
	if err != nil {
		return nil, err
	}
	stale, err := t.staleIn(p, active)
	if err != nil {
		return nil, err
	}
	duplicates, distinct := duplicatesIn(entriesOf(active))
	pairs, err := pairsIn(ctx, distinct)
	if err != nil {
		return nil, err
	}
	judged, err := t.judge(ctx, run, distinct, pairs)
	return slices.Concat(duplicates, judged, stale), err
}
