// Package tidy keeps memories true over time. It retires a memory where it is
// sure, and proposes that where it is not. A memory that is probably out of date is
// held back from injection until its proposal is answered. Tidying never deletes,
// never retires what the user wrote, edited or pinned, and logs each run so that
// it can be undone.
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

// Task is the name under which the store records the runs made when idle.
const Task = "tidy"

const (
	idleAfter          = 10 * time.Minute
	minIdleRunInterval = 24 * time.Hour
)

// Nearest returns a project's active memories that are closest to a text.
type Nearest func(ctx context.Context, project, text string, limit int) ([]memory.Memory, error)

// Tidier tidies projects. It is safe for concurrent use.
type Tidier struct {
	store   *store.Store
	meter   *llm.Meter
	nearest Nearest
	log     *slog.Logger

	busy chan struct{}
	mu   sync.Mutex // one run at a time
}

// New returns a Tidier.
func New(s *store.Store, meter *llm.Meter, nearest Nearest, log *slog.Logger) *Tidier {
	return &Tidier{store: s, meter: meter, nearest: nearest, log: log, busy: make(chan struct{}, 1)}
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
			if err := t.tidyAllIfDue(ctx); err != nil && ctx.Err() == nil {
				t.reportFailure(err)
			}
		}
	}
}

func (t *Tidier) reportFailure(failure error) {
	t.log.Error("tidy", "error", failure)
	if err := t.store.RecordFailure(Task, "", failure); err != nil {
		t.log.Error("record that tidying failed", "error", err)
	}
}

// tidyAllIfDue tidies every project, unless that was done within a day.
func (t *Tidier) tidyAllIfDue(ctx context.Context) error {
	last, err := t.store.Activity(Task, "")
	if err != nil || t.store.Now().Sub(last.Succeeded) < minIdleRunInterval {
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
func (t *Tidier) Tidy(ctx context.Context, p memory.Project, occasion memory.TidyCause) (memory.TidyRun, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	run := newRun(t.store, p.ID, occasion)
	findings, err := t.find(ctx, p, run)
	fault, modelFailed := errors.AsType[llm.Fault](err)
	if err != nil && !modelFailed {
		return memory.TidyRun{}, err
	}
	if err := apply(t.store, run, findings); err != nil {
		return memory.TidyRun{}, err
	}
	if err := t.store.PruneProposals(p.ID); err != nil {
		return memory.TidyRun{}, err
	}
	if occasion == memory.OnRequest { // it is logged even if it found nothing
		if err := t.store.SaveTidyRun(*run); err != nil {
			return memory.TidyRun{}, err
		}
	}
	report, err := describe(t.store, *run)
	if err != nil {
		return memory.TidyRun{}, err
	}
	if modelFailed {
		report.Problem = fault.Cause(i18n.Of(ctx))
	}
	return report, nil
}

// find returns all findings in a project, the surest first. If the error is an
// llm.Fault, it also returns what was found without the model.
func (t *Tidier) find(ctx context.Context, p memory.Project, run *store.TidyRun) ([]finding, error) {
	active, err := t.store.Memories(memory.Filter{Project: p.ID, State: memory.Active})
	if err != nil {
		return nil, err
	}
	stale, err := t.findStale(p, active)
	if err != nil {
		return nil, err
	}
	duplicates, distinct := findDuplicates(entriesOf(active))
	pairs, err := relatedPairs(ctx, newTimeline(t.store), distinct)
	if err != nil {
		return nil, err
	}
	judged, err := t.askModel(ctx, run, distinct, pairs)
	return slices.Concat(duplicates, findingsOf(judged), findingsOf(pairs), stale), err
}
