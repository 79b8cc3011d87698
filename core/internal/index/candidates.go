package index

import (
	"cmp"
	"slices"

	"github.com/viterin/vek/vek32"

	"jiyi/core/memory"
)

// A hit is an entry, weighed against one question.
type hit struct {
	entry
	mirror   int // its place among the collection's
	id       string
	question *question
	signs    signs
	odds     float64
}

func bestFirst(a, b hit) int { return cmp.Or(cmp.Compare(b.odds, a.odds), b.number-a.number) }

// candidates returns the best entries for a question, of any state if that is empty.
// All are weighed as if they held a keyword once at most, and the best of them exactly.
func (c *collection) candidates(q *question, state memory.State, limit int) ([]hit, error) {
	const fewest = 40
	var found []hit
	for place := range c.mirrors {
		found = c.shortlist(found, place, q, state, max(2*limit, fewest))
	}
	return c.recount(found)
}

// shortlist adds a mirror's entries to the best so far, which are in order.
func (c *collection) shortlist(best []hit, place int, q *question, state memory.State, limit int) []hit {
	vector, offset := c.centre(q.vector)
	common := signs{rivals: float64(c.size), substance: q.substance}
	for _, k := range q.keywords {
		common.asked += k.weight
	}

	m := c.mirrors[place]
	m.RLock()
	defer m.RUnlock()
	held := make([]float64, len(m.entries))
	for _, k := range q.keywords {
		for _, number := range k.postings[place] {
			if i, known := m.places[number]; known {
				held[i] += k.weight
			}
		}
	}
	weigh := common.weigher()
	for i, e := range m.entries {
		h := hit{entry: e, mirror: place, question: q, signs: common}
		h.signs.embedded = vector != nil && e.vector != nil
		if e.state == "" || state != "" && e.state != state || held[i] == 0 && !h.signs.embedded {
			continue
		}
		if h.signs.embedded {
			h.signs.similarity = c.scale.similarity(float64(vek32.Dot(vector, e.vector)) + offset)
		}
		h.signs.shared = held[i] * h.signs.frequency(1, c.relativeLength(e))
		h.odds = weigh(h.signs)
		if len(best) < limit || bestFirst(h, best[limit-1]) < 0 {
			at, _ := slices.BinarySearchFunc(best, h, bestFirst)
			best = slices.Insert(best[:min(len(best), limit-1)], at, h)
		}
	}
	return best
}

func (c *collection) relativeLength(e entry) float64 {
	return float64(e.length*c.size) / float64(max(c.terms, 1))
}

// recount weighs hits by their whole texts, and gives them their ids.
func (c *collection) recount(hits []hit) ([]hit, error) {
	var counted []hit
	for place, m := range c.mirrors {
		byNumber, numbers := map[int]hit{}, []int{}
		for _, h := range hits {
			if h.mirror == place {
				byNumber[h.number], numbers = h, append(numbers, h.number)
			}
		}
		if len(numbers) == 0 {
			continue
		}
		texts, err := c.store.IndexedTexts(m.corpus, numbers)
		if err != nil {
			return nil, err
		}
		for _, text := range texts {
			h := byNumber[text.Number]
			h.id, h.signs.shared = text.ID, 0
			for _, k := range h.question.keywords {
				h.signs.shared += k.weight * h.signs.frequency(k.count(text.Terms), c.relativeLength(h.entry))
			}
			h.odds = h.signs.odds()
			counted = append(counted, h)
		}
	}
	return counted, nil
}

func (k keyword) count(terms []string) (n float64) {
	for _, term := range terms {
		if k.matches(term) {
			n++
		}
	}
	return n
}
