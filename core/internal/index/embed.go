package index

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// A batch of memories is embedded, and saved in one transaction, up to these limits.
const (
	maxEmbedBatch     = 256
	maxEmbedBatchTime = 3 * time.Second
)

// maxGiveWay is how long embedding waits for searches, so that a stream of them cannot stop it.
const maxGiveWay = time.Second

func (ix *Index) embedSome(ctx context.Context) (more bool, err error) {
	ix.embedding.Lock()
	defer ix.embedding.Unlock()
	e := ix.model.load(ctx, ix.store)
	if e == nil {
		return false, nil
	}
	memories, err := ix.store.Unembedded(maxEmbedBatch)
	if len(memories) == 0 {
		return false, err
	}
	embedded := ix.embed(ctx, e, memories)
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	return true, ix.store.SaveEmbeddings(e.ID(), embedded)
}

// embed returns the embeddings of as many of the first memories as there is time for.
// It uses all the cores that the model may, but starts on no memory while a search runs.
func (ix *Index) embed(ctx context.Context, e *encoder, memories []memory.Memory) []store.Embedding {
	embedded, end := make([]store.Embedding, len(memories)), time.Now().Add(maxEmbedBatchTime)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range e.MaxPassages() {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(memories); i = int(taken.Add(1)) - 1 {
				poll(ctx, time.Now().Add(maxGiveWay), nil, func() bool { return ix.searches.Load() == 0 })
				vector, err := e.Passage(ctx, embeddedText(memories[i]))
				if ctx.Err() != nil || errors.Is(err, fs.ErrClosed) { // closed if another model has been chosen meanwhile
					return
				}
				if err != nil { // stored without a vector, so that it holds up no other
					ix.log.Warn("a memory is found by keywords only", "memory", memories[i].ID, "error", err)
				}
				embedded[i] = store.Embedding{Memory: memories[i], Vector: pack(vector)}
				if time.Now().After(end) {
					return
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(embedded, func(e store.Embedding) bool { return e.Memory.ID == "" })
}
