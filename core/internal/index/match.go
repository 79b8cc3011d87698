package index

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/internal/rank"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Request says which memories to score, and against which texts.
type Request struct {
	Projects []string
	Texts    []string
	Filter   memory.Filter // its project and its page are ignored
	Limit    int
	Typing   bool // a text may end in part of a word

	// MaxEmbeddedBytes, if set, has the model read only the ends of a longer text. Keywords come from all of it.
	MaxEmbeddedBytes int

	// Literal takes routine words, such as "commit", for a subject like any other.
	Literal bool

	// LowLatency is for a hook, which has a deadline. It waits for the index and
	// the model only as long as that allows, and then uses keywords alone.
	LowLatency bool
}

// A Match is a memory, scored against one text.
type Match struct {
	memory.Memory
	Features rank.Features
	Logit    float64 // by rank.Search, before any penalty
	Routine  bool    // the text names no subject

	query *query
}

// Words returns the memory's words that the text holds.
func (m Match) Words() []string {
	if m.Features.BM25 == 0 {
		return nil
	}
	return m.query.matchesIn(m.Text())
}

// Matches returns, for each of a request's texts, the memories that fit it, the
// best first. A list may be longer than the limit, so that penalties can reorder it.
func (ix *Index) Matches(ctx context.Context, req Request) ([][]Match, error) {
	e := ix.await(ctx, req, true)
	ix.searches.Add(1) // not before, since await may be waiting for embeddings
	defer ix.searches.Add(-1)
	c, err := ix.collect(req.Projects, store.MemoriesOf, e)
	if err != nil {
		return nil, err
	}
	req.Filter.Project, req.Filter.Limit, req.Filter.Offset = "", 0, 0
	if req.Filter != (memory.Filter{State: req.Filter.State}) { // the index itself knows only states
		if err := c.restrict(ix.store.MemoryEntries(req.Projects, req.Filter)); err != nil {
			return nil, err
		}
	}
	byText, err := c.find(ctx, req, e)
	if err != nil {
		return nil, err
	}
	memories, err := ix.memoriesOf(slices.Concat(byText...), req)
	if err != nil {
		return nil, err
	}
	matches := make([][]Match, len(byText))
	for i, hits := range byText {
		for _, h := range hits {
			if m, found := memories[h.id]; found {
				matches[i] = append(matches[i], Match{m, h.features, h.logit, h.query.routine, h.query})
			}
		}
	}
	return matches, nil
}

// memoriesOf returns the hits' memories by id. The index may be a moment behind
// the store, so those that no longer fit the request are left out.
func (ix *Index) memoriesOf(hits []hit, req Request) (map[string]memory.Memory, error) {
	if len(hits) == 0 {
		return nil, nil
	}
	ids := make([]string, len(hits))
	for i, h := range hits {
		ids[i] = h.id
	}
	found, err := ix.store.MemoriesByID(ids)
	memories := make(map[string]memory.Memory, len(found))
	for _, m := range found {
		if (req.Filter.State == "" || m.State == req.Filter.State) && slices.Contains(req.Projects, m.Project) {
			memories[m.ID] = m
		}
	}
	return memories, err
}

// find returns the best hits for each of a request's texts.
func (c *collection) find(ctx context.Context, req Request, e *encoder) ([][]hit, error) {
	byText := make([][]hit, len(req.Texts))
	if c.size == 0 {
		return byText, nil
	}
	if req.LowLatency {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, lowLatencyEmbedWait)
		defer cancel()
	}
	// The model is the slow part, so the keywords are looked up while it works, and
	// each text is scored as soon as it has its vector.
	queries, embedded := make([]*query, len(req.Texts)), make(chan int, len(req.Texts))
	for i, text := range req.Texts {
		q := parseQuery(text, req.Literal)
		queries[i] = q
		go func() {
			if c.vectors > 0 && (!req.LowLatency || !q.routine) {
				q.vector, _ = e.Query(ctx, clip.Ends(text, cmp.Or(req.MaxEmbeddedBytes, len(text)))) // without one, keywords decide
			}
			embedded <- i
		}()
	}
	if err := c.lookUp(queries); err != nil {
		return nil, err
	}
	for range queries {
		i, typing := <-embedded, ""
		if req.Typing {
			typing = req.Texts[i]
		}
		err := c.weigh(queries[i], typing)
		if err == nil {
			byText[i], err = c.candidates(queries[i], req.Filter.State, req.Limit)
		}
		if err != nil {
			return nil, err
		}
	}
	return byText, nil
}
