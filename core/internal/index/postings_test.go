package index

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func TestCachedPostingsAreThoseOfTheStore(t *testing.T) {
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	other := storetest.Project(t, r.store, "other").ID
	terms := []string{"alpha", "beta", "gamma"}
	body := func() string { // alpha comes to be in more than maxPostings entries, and gamma in about minCachedPostings
		words := []string{"note"}
		for i, share := range []float64{0.95, 0.5, 0.09} {
			if random.Float64() < share {
				words = append(words, terms[i])
			}
		}
		return strings.Join(words, " ")
	}
	var memories []memory.Memory
	change := func(tx *store.Store, isNew bool) {
		if isNew {
			memories = append(memories, storetest.Memory(t, tx, memory.Memory{Project: r.project, Title: "note", Body: body()}))
			return
		}
		m := &memories[random.IntN(len(memories))]
		m.Body, m.Project = body(), []string{r.project, r.project, other}[random.IntN(3)]
		*m = storetest.Memory(t, tx, *m)
	}
	cache := r.caches.of(store.MemoriesOf(r.project), "")
	for step, changes := range slices.Concat([]int{maxPostings}, slices.Repeat([]int{3}, 40), []int{maxPatchedEntries + 1, 1}) {
		r.check(r.store.Transact(func(tx *store.Store) error {
			for range changes {
				change(tx, changes > maxPatchedEntries || random.IntN(2) == 0)
			}
			return nil
		}))
		r.check(r.Flush(t.Context()))
		r.check(cache.refresh(r.store))
		got, err := cache.postingsOf(r.store, terms)
		r.check(err)
		want, err := r.store.Postings(cache.corpus, terms, maxPostings)
		r.check(err)
		for i, term := range terms {
			if !slices.Equal(got[term], want[i]) {
				t.Fatalf("step %d, %s:\n got %v\nwant %v", step, term, got[term], want[i])
			}
		}
	}
	if n := len(cache.postings["alpha"]); n != maxPostings {
		t.Errorf("%d postings of the commonest term are cached, want %d", n, maxPostings)
	}
}
