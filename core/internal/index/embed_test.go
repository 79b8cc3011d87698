package index

import (
	"bytes"
	"context"
	"errors"
	"testing"
)

func TestEachMemoryOfABatchGetsItsOwnVector(t *testing.T) {
	r := newRig(t, unrelated...).withModel()
	r.check(r.indexTerms(t.Context()))
	memories, err := r.store.Unembedded(maxEmbedBatch)
	r.check(err)
	e := r.model.load(t.Context(), r.store)
	embedded := r.embed(t.Context(), e, memories)
	if len(embedded) == 0 {
		t.Fatal("nothing was embedded")
	}
	for _, got := range embedded {
		want, err := e.Passage(t.Context(), embeddedText(got.Memory))
		if r.check(err); !bytes.Equal(got.Vector, pack(want)) {
			t.Errorf("%q has another vector than it gets by itself", got.Memory.Body)
		}
	}
}

func TestEmbeddingGivesWayToASearch(t *testing.T) {
	r := newRig(t, unrelated[0]).withModel()
	r.check(r.indexTerms(t.Context()))
	r.model.load(t.Context(), r.store)
	r.searches.Add(1)
	ctx, cancel := context.WithTimeout(t.Context(), maxGiveWay/3)
	defer cancel()
	if _, err := r.embedSome(ctx); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("it did not wait: %v", err)
	}
	r.check(r.Flush(t.Context())) // but not for ever
	if waiting, err := r.store.CountUnembedded(); waiting != 0 || err != nil {
		t.Error(waiting, err)
	}
}
