package index

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"jiyi/core/internal/store"
)

// mostPostings is how many of the entries that hold a term are looked up. A
// commoner term brings up only the newest, but still counts for any candidate.
const mostPostings = 500

// A collection is the corpora of one query, weighed as one.
type collection struct {
	store   *store.Store
	mirrors []*mirror // none is empty
	scale   scale
	totals
}

func (ix *Index) collect(projects []string, corpusOf func(project string) store.Corpus, e *encoder) (*collection, error) {
	c := &collection{store: ix.store}
	var model string
	if e != nil {
		model, c.scale = e.ID(), e.scale
	}
	for _, project := range projects {
		m := ix.mirrors.of(corpusOf(project), model)
		if err := m.refresh(ix.store); err != nil {
			return nil, err
		}
		m.RLock()
		if m.size > 0 {
			c.mirrors = append(c.mirrors, m)
			c.add(m.totals, +1)
		}
		m.RUnlock()
	}
	return c, nil
}

// lookUp finds the entries that hold each keyword, and lowers its weight by their
// number. While the text is being typed, its end may be part of a word.
func (c *collection) lookUp(q *question, typing string) error {
	texts := make([]string, len(q.keywords))
	for i, k := range q.keywords {
		texts[i] = k.text
	}
	for _, m := range c.mirrors {
		postings, err := c.store.Postings(m.corpus, texts, mostPostings)
		if err != nil {
			return err
		}
		for i, numbers := range postings {
			q.keywords[i].postings = append(q.keywords[i].postings, numbers)
		}
	}
	if k := q.unfinished(typing); k != nil {
		k.fragment = true
		for i, m := range c.mirrors {
			var err error
			if k.postings[i], err = c.store.PostingsOfPart(m.corpus, k.text, mostPostings); err != nil {
				return err
			}
		}
	}
	for i, k := range q.keywords {
		q.keywords[i].weight *= rarity(c.holders(k), float64(c.size))
	}
	return nil
}

// holders counts the entries that hold a keyword. Where the look-up stopped short,
// the older entries are taken to hold it as often as the newer.
func (c *collection) holders(k keyword) (n float64) {
	for i, numbers := range k.postings {
		found := float64(len(numbers))
		if m := c.mirrors[i]; found == mostPostings {
			m.RLock()
			found *= float64(m.newest-m.oldest+1) / math.Max(found, float64(m.newest-slices.Min(numbers)+1))
			m.RUnlock()
		}
		n += found
	}
	return min(n, float64(c.size))
}

// centre turns a question's vector away from the collection's mean, so that a
// memory which is close to all the others is not close to every question too.
// Its dot product with a memory's vector, plus the offset, is still a cosine.
func (c *collection) centre(vector []float32) (centred []float32, offset float64) {
	if vector == nil || c.vectors == 0 {
		return nil, 0
	}
	share := centring(float64(c.vectors))
	usual := c.scale.unrelated + usualSimilarity*(c.scale.related-c.scale.unrelated)
	return vek32.Sub(vector, vek32.MulNumber(c.sum, float32(share)/float32(c.vectors))), share * usual
}
