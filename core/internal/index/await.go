package index

import (
	"context"
	"time"
)

// How long a query waits for the background work.
const (
	maxTermsWait   = 10 * time.Second
	maxVectorsWait = 2 * time.Second

	// A hook waits until lowLatencyReserve before its deadline, if it has one.
	maxLowLatencyWait   = 1200 * time.Millisecond
	lowLatencyReserve   = 200 * time.Millisecond
	lowLatencyEmbedWait = 700 * time.Millisecond
)

// A larger backlog than this is an import's, which a hook cannot wait out.
const (
	maxAwaitedTerms   = 100
	maxAwaitedVectors = 20
)

// await waits for the index to catch up with the store, and returns the model if
// it is wanted and there is one.
func (ix *Index) await(ctx context.Context, req Request, wantsModel bool) *encoder {
	termsEnd := time.Now().Add(maxTermsWait)
	if req.LowLatency {
		termsEnd = lowLatencyEnd(ctx)
	}
	poll(ctx, termsEnd, ix.wakeTerms, func() bool {
		backlog, _ := ix.store.IndexBacklog(req.Projects, maxAwaitedTerms) // a store that cannot be read fails the query itself
		return backlog == 0 || req.LowLatency && backlog == maxAwaitedTerms
	})
	if !wantsModel {
		return nil
	}
	vectorsEnd := termsEnd
	if req.LowLatency {
		poll(ctx, vectorsEnd, ix.wakeVectors, ix.model.attempted)
	} else {
		ix.model.load(ctx, ix.store)
		vectorsEnd = time.Now().Add(maxVectorsWait)
	}
	e := ix.model.loaded()
	if e == nil {
		signal(ix.wakeVectors) // which takes up a model that has been downloaded since
		return nil
	}
	poll(ctx, vectorsEnd, ix.wakeVectors, func() bool {
		waiting, _ := ix.store.CountUnembedded()
		return waiting == 0 || waiting > maxAwaitedVectors
	})
	return e
}

// lowLatencyEnd returns when a hook's query must stop waiting.
func lowLatencyEnd(ctx context.Context) time.Time {
	wait := maxLowLatencyWait
	if deadline, known := ctx.Deadline(); known {
		wait = min(wait, time.Until(deadline)-lowLatencyReserve)
	}
	return time.Now().Add(wait)
}

// poll waits until something is done, or the time is up. It wakes the worker, if there is one.
func poll(ctx context.Context, end time.Time, wake chan<- struct{}, done func() bool) {
	for ; !done() && time.Now().Before(end) && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		signal(wake)
	}
}
