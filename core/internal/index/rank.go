package index

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"

	"jiyi/core/internal/rank"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Rank returns the memories that fit a search, by descending score. Each is
// scored against the text that it fits best.
func (ix *Index) Rank(ctx context.Context, req Request, halfLifeDays int) ([]memory.Candidate, error) {
	byText, err := ix.Matches(ctx, req)
	if err != nil {
		return nil, err
	}
	matches, best := map[string]Match{}, math.Inf(-1)
	for _, m := range slices.Concat(byText...) {
		m.Logit -= rank.Search.QueryPenalty(len(byText), m.Routine) + rank.Search.KindPenalty(m.Kind)
		if other, met := matches[m.ID]; !met || m.Logit > other.Logit {
			matches[m.ID] = m
		}
		best = max(best, m.Logit)
	}
	var ranking []memory.Candidate
	for _, m := range matches {
		logit, timeDecay := rank.Search.BehindTheBest(m.Logit, best), rank.Search.TimeDecay(m.Memory, halfLifeDays, ix.store.Now())
		ranking = append(ranking, memory.Candidate{Memory: m.Memory, Evidence: rank.Search.Evidence(m.Features, logit, timeDecay)})
	}
	slices.SortFunc(ranking, BestFirst)
	ranking = ranking[:min(len(ranking), req.Limit)]
	for i, c := range ranking {
		ranking[i].Matched = matches[c.ID].Words()
	}
	return ranking, nil
}

// BestFirst orders candidates by descending score, and equal ones the latest first.
func BestFirst(a, b memory.Candidate) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), b.Updated.Compare(a.Updated), strings.Compare(a.ID, b.ID))
}

// RankExchanges returns the exchanges that share the most keywords with a query.
// Of the request's filter, only the period applies.
func (ix *Index) RankExchanges(ctx context.Context, req Request) ([]memory.Exchange, error) {
	ix.await(ctx, req, false)
	c, err := ix.collect(req.Projects, store.ExchangesOf, nil)
	if err != nil {
		return nil, err
	}
	if !req.Filter.Said.IsZero() {
		if err := c.restrict(ix.store.ExchangeEntries(req.Projects, req.Filter.Said)); err != nil {
			return nil, err
		}
	}
	req.Filter.State = ""
	byText, err := c.find(ctx, req, nil)
	if err != nil {
		return nil, err
	}
	hits := map[string]hit{}
	for _, h := range slices.Concat(byText...) {
		h.logit -= rank.Search.QueryPenalty(len(byText), h.query.routine)
		if other, met := hits[h.id]; !met || h.logit > other.logit {
			hits[h.id] = h
		}
	}
	exchanges, err := ix.store.ExchangesByID(slices.Collect(maps.Keys(hits)))
	slices.SortFunc(exchanges, func(a, b memory.Exchange) int { return bestFirst(hits[a.ID], hits[b.ID]) })
	return exchanges[:min(len(exchanges), req.Limit)], err
}
