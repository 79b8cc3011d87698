package index

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/segment"
)

// Naming returns the latest active memories that have a name, such as a file's,
// in their text, keywords or files. It looks up one term, and needs no model.
// Some of them may have only a name that is spelled much like it.
func (ix *Index) Naming(ctx context.Context, req Request, name string) ([]memory.Memory, error) {
	terms := segment.Terms(name)
	if len(terms) == 0 {
		return nil, nil
	}
	longest := slices.MaxFunc(terms, func(a, b segment.Term) int { return cmp.Compare(a.End-a.Start, b.End-b.Start) })
	ix.await(ctx, req, false)
	c, err := ix.collect(req.Projects, store.MemoriesOf, ix.model.loaded())
	if err != nil {
		return nil, err
	}
	var hits []hit
	for _, cache := range c.caches {
		postings, err := ix.store.Postings(cache.corpus, []string{longest.Text}, req.Limit)
		if err != nil {
			return nil, err
		}
		if len(postings[0]) == 0 {
			continue
		}
		texts, err := ix.store.IndexedTexts(cache.corpus, postings[0])
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			hits = append(hits, hit{id: text.ID})
		}
	}
	req.Filter.State = memory.Active
	byID, err := ix.memoriesOf(hits, req)
	var memories []memory.Memory
	for _, h := range hits {
		if m, found := byID[h.id]; found {
			memories = append(memories, m)
		}
	}
	return memories, err
}
