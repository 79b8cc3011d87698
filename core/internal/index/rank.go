package index

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Query is what to rank, and for what.
type Query struct {
	Projects     []string
	Texts        []string     // each memory is weighed against the one that it fits best
	State        memory.State // any, if empty
	Limit        int
	HalfLifeDays int  // 0 leaves age out
	Typing       bool // a text may end in part of a word

	// Hurried is for a session that is waiting. It makes do with keywords where the
	// model is still loading or too slow, and with the index as it is.
	Hurried bool
}

// Rank returns the memories that fit a query, by descending score.
func (ix *Index) Rank(ctx context.Context, q Query) ([]memory.Candidate, error) {
	ix.awaitTerms(ctx, q)
	hits, err := ix.find(ctx, q, store.MemoriesOf, ix.awaitModel(ctx, q))
	if len(hits) == 0 {
		return nil, err
	}
	memories, err := ix.store.MemoriesByID(slices.Collect(maps.Keys(hits)))
	if err != nil {
		return nil, err
	}
	// The index may be a moment behind.
	memories = slices.DeleteFunc(memories, func(m memory.Memory) bool {
		return q.State != "" && m.State != q.State || !slices.Contains(q.Projects, m.Project)
	})

	best := math.Inf(-1)
	for _, m := range memories {
		best = max(best, hits[m.ID].oddsOf(m))
	}
	ranking := make([]memory.Candidate, len(memories))
	for i, m := range memories {
		ranking[i] = memory.Candidate{Memory: m, Evidence: hits[m.ID].evidence(m, best, q.HalfLifeDays, ix.store.Now())}
	}
	slices.SortFunc(ranking, func(a, b memory.Candidate) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Updated.Compare(a.Updated), strings.Compare(a.ID, b.ID))
	})
	ranking = ranking[:min(len(ranking), q.Limit)]
	for i, c := range ranking {
		if c.Keyword > 0 && !q.Hurried {
			ranking[i].Matched = hits[c.ID].question.matchesIn(c.Text())
		}
	}
	return ranking, nil
}

// RankExchanges returns the exchanges that share the most keywords with a query.
func (ix *Index) RankExchanges(ctx context.Context, q Query) ([]memory.Exchange, error) {
	ix.awaitTerms(ctx, q)
	q.State = ""
	hits, err := ix.find(ctx, q, store.ExchangesOf, nil)
	if err != nil {
		return nil, err
	}
	exchanges, err := ix.store.ExchangesByID(slices.Collect(maps.Keys(hits)))
	slices.SortFunc(exchanges, func(a, b memory.Exchange) int { return bestFirst(hits[a.ID], hits[b.ID]) })
	return exchanges[:min(len(exchanges), q.Limit)], err
}

// find returns each candidate's best hit, by its id.
func (ix *Index) find(ctx context.Context, q Query, corpusOf func(string) store.Corpus, e *encoder) (map[string]hit, error) {
	c, err := ix.collect(q.Projects, corpusOf, e)
	if err != nil || c.size == 0 {
		return nil, err
	}
	questions, err := c.ask(ctx, q, e)
	if err != nil {
		return nil, err
	}
	hits := map[string]hit{}
	for _, question := range questions {
		found, err := c.candidates(question, q.State, q.Limit)
		if err != nil {
			return nil, err
		}
		for _, h := range found {
			h.odds -= handicap(question, len(questions))
			if other, met := hits[h.id]; !met || h.odds > other.odds {
				hits[h.id] = h
			}
		}
	}
	return hits, nil
}

// ask looks up the keywords of a query's texts while the model embeds them.
func (c *collection) ask(ctx context.Context, q Query, e *encoder) ([]*question, error) {
	if q.Hurried {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, hurriedEmbedding)
		defer cancel()
	}
	var embedding sync.WaitGroup
	defer embedding.Wait()
	questions := make([]*question, len(q.Texts))
	for i, text := range q.Texts {
		questions[i] = newQuestion(text)
		if c.vectors > 0 && (!q.Hurried || !questions[i].routine) {
			embedding.Go(func() { questions[i].vector, _ = e.Query(ctx, text) }) // without one, keywords decide
		}
	}
	for i, text := range q.Texts {
		if !q.Typing {
			text = ""
		}
		if err := c.lookUp(questions[i], text); err != nil {
			return nil, err
		}
	}
	return questions, nil
}
