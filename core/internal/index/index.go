// Package index ranks memories by the terms and the meaning that they share with
// a text. It follows the store in the background: terms first, since they are
// quick and enough to find a memory by, and vectors after them.
package index

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"jiyi/core/internal/store"
	"jiyi/segment"
)

// Index is safe for concurrent use.
type Index struct {
	store  *store.Store
	log    *slog.Logger
	model  modelSlot
	caches caches

	wakeTerms, wakeVectors chan struct{}
	toWarm                 chan []string // projects
	embedding              sync.Mutex
	searches               atomic.Int32 // under way; embedding gives way to them
}

// New returns an index that follows the store while Run is running.
func New(s *store.Store, log *slog.Logger) *Index {
	return &Index{
		store: s, log: log,
		wakeTerms: make(chan struct{}, 1), wakeVectors: make(chan struct{}, 1), toWarm: make(chan []string, 8),
	}
}

// Run does the background work until ctx ends, and then frees the model.
func (ix *Index) Run(ctx context.Context) {
	defer ix.model.close()
	// The hook that started the server gets its briefing before the loading begins.
	const headStart = 60 * time.Millisecond
	time.Sleep(headStart)

	var workers sync.WaitGroup
	workers.Go(func() { ix.repeat(ctx, ix.wakeTerms, ix.indexTerms) })
	workers.Go(func() { ix.repeat(ctx, ix.wakeVectors, ix.indexVectors) })
	workers.Wait()
}

func (ix *Index) repeat(ctx context.Context, wake <-chan struct{}, work func(context.Context) error) {
	for ctx.Err() == nil {
		if err := work(ctx); err != nil && ctx.Err() == nil {
			ix.log.Error("update the index", "error", err)
		}
		select {
		case <-wake:
		case <-ctx.Done():
		}
	}
}

// Wake tells the index that records were written.
func (ix *Index) Wake() { signal(ix.wakeTerms) }

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// Warm says that the projects are about to be searched.
func (ix *Index) Warm(projects ...string) {
	select {
	case ix.toWarm <- projects:
		signal(ix.wakeVectors)
	default:
	}
}

// Flush returns when every record has its terms and, if the model works, its vector.
func (ix *Index) Flush(ctx context.Context) error {
	if err := ix.indexTerms(ctx); err != nil {
		return err
	}
	ix.model.retry()
	return ix.indexVectors(ctx)
}

// Scrub takes out the terms of every record that has been changed or erased.
func (ix *Index) Scrub(ctx context.Context) error { return ix.indexTerms(ctx) }

// Clear drops the whole index, which is then made anew.
func (ix *Index) Clear() error {
	defer ix.Wake()
	return ix.caches.clear(ix.store.ClearIndex)
}

func (ix *Index) indexTerms(ctx context.Context) error {
	const batch = 100 // holds the one writer for some tens of milliseconds
	segment.Preload()
	for ctx.Err() == nil {
		taken, err := ix.store.AdvanceIndex(batch, termsOf)
		if signal(ix.wakeVectors); taken < batch || err != nil {
			return err
		}
	}
	return ctx.Err()
}

func termsOf(text string) []string {
	terms := segment.Terms(text)
	texts := make([]string, len(terms))
	for i, term := range terms {
		texts[i] = term.Text
	}
	return texts
}

func (ix *Index) indexVectors(ctx context.Context) error {
	for {
		more, err := ix.embedSome(ctx)
		if err != nil {
			return err
		}
		if err := ix.warm(); err != nil {
			return err
		}
		if !more || ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func (ix *Index) warm() error {
	for {
		select {
		case projects := <-ix.toWarm:
			if _, err := ix.collect(projects, store.MemoriesOf, ix.model.loaded()); err != nil {
				return err
			}
		default:
			return nil
		}
	}
}
