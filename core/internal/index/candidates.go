package index

import (
	"cmp"
	"slices"

	"jiyi/core/internal/rank"
	"jiyi/core/memory"
)

// A hit is an entry, scored against one query.
type hit struct {
	entry
	cache    int // position of its corpus in the collection's caches
	id       string
	query    *query
	features rank.Features
	logit    float64
}

func bestFirst(a, b hit) int { return cmp.Or(cmp.Compare(b.logit, a.logit), b.number-a.number) }

// candidates returns the best entries for a query, of any state if that is empty.
// A first pass scores all entries as if no keyword occurred twice, which needs no
// text. A second pass reads the texts of the best ones, and scores those exactly.
func (c *collection) candidates(q *query, state memory.State, limit int) ([]hit, error) {
	const minCandidates, minKept = 40, 20
	var found []hit
	for position := range c.caches {
		found = c.shortlist(found, position, q, state, max(2*limit, minCandidates))
	}
	found, err := c.rescore(found)
	slices.SortFunc(found, bestFirst)
	return found[:min(len(found), max(2*limit, minKept))], err
}

// shortlist adds the entries of one corpus to the best so far, which are in order.
func (c *collection) shortlist(best []hit, position int, q *query, state memory.State, limit int) []hit {
	vector, offset := c.center(q.vector)
	queryFeatures := rank.Features{NumDocs: float64(c.size), QueryWeight: q.weight}
	for _, k := range q.keywords {
		queryFeatures.TotalIDF += k.weight
	}
	scorer := rank.Search.Scorer(queryFeatures)

	cache := c.caches[position]
	cache.RLock()
	defer cache.RUnlock()
	matchedIDF := make([]float64, len(cache.entries))
	for _, k := range q.keywords {
		for _, number := range k.postings[position] {
			if i, known := cache.positions[number]; known {
				matchedIDF[i] += k.weight
			}
		}
	}
	for i, e := range cache.entries {
		f := queryFeatures
		f.Embedded = vector != nil && len(e.vector) > 0
		excluded := !e.isIn(state) || c.allowed != nil && !c.allowed[e.number]
		if excluded || matchedIDF[i] == 0 && !f.Embedded {
			continue
		}
		if f.Embedded {
			f.Similarity = c.calibration.similarity(float64(e.vector.dot(vector)) + offset)
		}
		if matchedIDF[i] > 0 {
			f.BM25 = matchedIDF[i] * f.TFNorm(1, c.relativeLength(e))
		}
		logit := scorer.Logit(f)
		if len(best) == limit && logit < best[limit-1].logit {
			continue
		}
		h := hit{entry: e, cache: position, query: q, features: f, logit: logit}
		at, _ := slices.BinarySearchFunc(best, h, bestFirst)
		best = slices.Insert(best, at, h)[:min(len(best)+1, limit)]
	}
	return best
}

// isIn reports whether an entry is still in its corpus, and in a state unless that is empty.
func (e entry) isIn(state memory.State) bool {
	return e.state != "" && (state == "" || e.state == state)
}

func (c *collection) relativeLength(e entry) float64 {
	return float64(e.length*c.size) / float64(max(c.terms, 1))
}

// rescore scores hits by their whole texts, and gives them their ids.
func (c *collection) rescore(hits []hit) ([]hit, error) {
	var rescored []hit
	for position, cache := range c.caches {
		byNumber, numbers := map[int]hit{}, []int{}
		for _, h := range hits {
			if h.cache == position {
				byNumber[h.number], numbers = h, append(numbers, h.number)
			}
		}
		if len(numbers) == 0 {
			continue
		}
		texts, err := c.store.IndexedTexts(cache.corpus, numbers)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			h := byNumber[text.Number]
			h.id, h.features.BM25 = text.ID, 0
			for _, k := range h.query.keywords {
				h.features.BM25 += k.weight * h.features.TFNorm(k.count(text.Terms), c.relativeLength(h.entry))
			}
			h.logit = rank.Search.Logit(h.features)
			rescored = append(rescored, h)
		}
	}
	return rescored, nil
}

func (k keyword) count(terms []string) (n float64) {
	for _, term := range terms {
		if k.matches(term) {
			n++
		}
	}
	return n
}
