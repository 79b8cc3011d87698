package index

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"jiyi/core/internal/rank"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Request says which memories to rank, and against which texts.
type Request struct {
	Projects     []string
	Texts        []string     // each memory is scored against the one that it fits best
	State        memory.State // any, if empty
	Limit        int
	HalfLifeDays int  // 0 leaves age out
	Typing       bool // a text may end in part of a word

	// LowLatency is for a hook, which has a deadline. It uses keywords alone if the
	// model is still loading or too slow, and waits only briefly for the index.
	LowLatency bool
}

// Rank returns the memories that fit a query, by descending score.
func (ix *Index) Rank(ctx context.Context, req Request) ([]memory.Candidate, error) {
	ix.awaitTerms(ctx, req)
	hits, err := ix.find(ctx, req, store.MemoriesOf, ix.awaitModel(ctx, req))
	if len(hits) == 0 {
		return nil, err
	}
	memories, err := ix.store.MemoriesByID(slices.Collect(maps.Keys(hits)))
	if err != nil {
		return nil, err
	}
	// The index may be a moment behind.
	memories = slices.DeleteFunc(memories, func(m memory.Memory) bool {
		return req.State != "" && m.State != req.State || !slices.Contains(req.Projects, m.Project)
	})

	logitOf := func(m memory.Memory) float64 { return hits[m.ID].logit - rank.Search.KindPenalty(m.Kind) }
	best := math.Inf(-1)
	for _, m := range memories {
		best = max(best, logitOf(m))
	}
	ranking := make([]memory.Candidate, len(memories))
	for i, m := range memories {
		timeDecay := rank.Search.TimeDecay(m, req.HalfLifeDays, ix.store.Now())
		ranking[i] = memory.Candidate{Memory: m, Evidence: rank.Search.Evidence(hits[m.ID].features, logitOf(m), best, timeDecay)}
	}
	slices.SortFunc(ranking, func(a, b memory.Candidate) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Updated.Compare(a.Updated), strings.Compare(a.ID, b.ID))
	})
	ranking = ranking[:min(len(ranking), req.Limit)]
	for i, c := range ranking {
		if c.Keyword > 0 && !req.LowLatency {
			ranking[i].Matched = hits[c.ID].query.matchesIn(c.Text())
		}
	}
	return ranking, nil
}

// RankExchanges returns the exchanges that share the most keywords with a query.
func (ix *Index) RankExchanges(ctx context.Context, req Request) ([]memory.Exchange, error) {
	ix.awaitTerms(ctx, req)
	req.State = ""
	hits, err := ix.find(ctx, req, store.ExchangesOf, nil)
	if err != nil {
		return nil, err
	}
	exchanges, err := ix.store.ExchangesByID(slices.Collect(maps.Keys(hits)))
	slices.SortFunc(exchanges, func(a, b memory.Exchange) int { return bestFirst(hits[a.ID], hits[b.ID]) })
	return exchanges[:min(len(exchanges), req.Limit)], err
}

// find returns each candidate's best hit, by its id.
func (ix *Index) find(ctx context.Context, req Request, corpusOf func(string) store.Corpus, e *encoder) (map[string]hit, error) {
	c, err := ix.collect(req.Projects, corpusOf, e)
	if err != nil || c.size == 0 {
		return nil, err
	}
	queries, err := c.prepare(ctx, req, e)
	if err != nil {
		return nil, err
	}
	hits := map[string]hit{}
	for _, query := range queries {
		found, err := c.candidates(query, req.State, req.Limit)
		if err != nil {
			return nil, err
		}
		for _, h := range found {
			h.logit -= rank.Search.QueryPenalty(len(queries), query.routine)
			if other, met := hits[h.id]; !met || h.logit > other.logit {
				hits[h.id] = h
			}
		}
	}
	return hits, nil
}

// prepare looks up the keywords of a request's texts while the model embeds them.
func (c *collection) prepare(ctx context.Context, req Request, e *encoder) ([]*query, error) {
	if req.LowLatency {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, lowLatencyEmbedWait)
		defer cancel()
	}
	var embedding sync.WaitGroup
	defer embedding.Wait()
	queries := make([]*query, len(req.Texts))
	for i, text := range req.Texts {
		queries[i] = parseQuery(text)
		if c.vectors > 0 && (!req.LowLatency || !queries[i].routine) {
			embedding.Go(func() { queries[i].vector, _ = e.Query(ctx, text) }) // without one, keywords decide
		}
	}
	for i, text := range req.Texts {
		if !req.Typing {
			text = ""
		}
		if err := c.lookUp(queries[i], text); err != nil {
			return nil, err
		}
	}
	return queries, nil
}
