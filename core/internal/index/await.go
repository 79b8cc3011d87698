package index

import (
	"context"
	"time"
)

// How long a query waits for the background work.
const (
	lowLatencyTermsWait = 50 * time.Millisecond
	lowLatencyEmbedWait = 700 * time.Millisecond
	maxTermsWait        = 10 * time.Second
	maxVectorsWait      = 2 * time.Second
)

func (ix *Index) awaitTerms(ctx context.Context, req Request) {
	limit := maxTermsWait
	if req.LowLatency {
		limit = lowLatencyTermsWait
	}
	await(ctx, limit, ix.wakeTerms, func() bool {
		behind, _ := ix.store.IndexIsBehind(req.Projects) // a store that cannot be read fails the query itself
		return !behind
	})
}

// awaitModel returns the model, if there is one, once the last maxAwaited memories have their vectors.
func (ix *Index) awaitModel(ctx context.Context, req Request) *encoder {
	if req.LowLatency {
		signal(ix.wakeVectors) // which takes up a model that has been downloaded since
		return ix.model.loaded()
	}
	e := ix.model.load(ctx, ix.store)
	await(ctx, maxVectorsWait, ix.wakeVectors, func() bool {
		const maxAwaited = 20
		if e == nil {
			return true
		}
		waiting, _ := ix.store.CountUnembedded()
		return waiting == 0 || waiting > maxAwaited
	})
	return e
}

// await wakes a worker until it is done, or the time is up.
func await(ctx context.Context, limit time.Duration, wake chan<- struct{}, done func() bool) {
	for end := time.Now().Add(limit); !done() && time.Now().Before(end) && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		signal(wake)
	}
}
