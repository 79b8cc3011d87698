package index

import (
	"math"
	"slices"

	"github.com/viterin/vek/vek32"

	"jiyi/core/internal/rank"
	"jiyi/core/internal/store"
)

// A collection is the corpora that one request searches, with their joint statistics.
type collection struct {
	store       *store.Store
	caches      []*corpusCache // none is empty
	calibration calibration
	allowed     map[int]bool // by number, the only entries that can be found; nil allows all
	totals
}

// restrict lets only some entries be found. The statistics stay those of all.
func (c *collection) restrict(numbers []int, err error) error {
	c.allowed = make(map[int]bool, len(numbers))
	for _, number := range numbers {
		c.allowed[number] = true
	}
	return err
}

func (ix *Index) collect(projects []string, corpusOf func(project string) store.Corpus, e *encoder) (*collection, error) {
	c := &collection{store: ix.store}
	var model string
	if e != nil {
		model, c.calibration = e.ID(), e.calibration
	}
	for _, project := range projects {
		cache := ix.caches.of(corpusOf(project), model)
		if err := cache.refresh(ix.store); err != nil {
			return nil, err
		}
		cache.RLock()
		if cache.size > 0 {
			c.caches = append(c.caches, cache)
			c.add(cache.totals)
		}
		cache.RUnlock()
	}
	return c, nil
}

// lookUp finds the entries that hold each keyword. The parts of a prompt share
// most of theirs with the whole, so each is looked up once.
func (c *collection) lookUp(queries []*query) error {
	var texts []string
	for _, q := range queries {
		for _, k := range q.keywords {
			texts = append(texts, k.text)
		}
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	for _, cache := range c.caches {
		postings, err := cache.postingsOf(c.store, texts)
		if err != nil {
			return err
		}
		for _, q := range queries {
			for i, k := range q.keywords {
				q.keywords[i].postings = append(q.keywords[i].postings, postings[k.text])
			}
		}
	}
	return nil
}

// weigh multiplies each keyword's weight by its idf. While the text is being typed,
// its end may be part of a word.
func (c *collection) weigh(q *query, typing string) error {
	if k := q.unfinished(typing); k != nil {
		k.fragment = true
		for i, cache := range c.caches {
			var err error
			if k.postings[i], err = c.store.PostingsOfPart(cache.corpus, k.text, maxPostings); err != nil {
				return err
			}
		}
	}
	for i, k := range q.keywords {
		q.keywords[i].weight *= rank.IDF(c.docFreq(k), float64(c.size))
	}
	return nil
}

// docFreq counts the entries that hold a keyword. Where the look-up stopped short,
// the older entries are taken to hold it as often as the newer.
func (c *collection) docFreq(k keyword) (n float64) {
	for i, numbers := range k.postings {
		found := float64(len(numbers))
		if cache := c.caches[i]; found == maxPostings {
			cache.RLock()
			found *= float64(cache.newest-cache.oldest+1) / math.Max(found, float64(cache.newest-slices.Min(numbers)+1))
			cache.RUnlock()
		}
		n += found
	}
	return min(n, float64(c.size))
}

// center subtracts part of the collection's mean from a query's vector, so that a
// memory which is close to all the others is not close to every query too.
// Its dot product with a memory's vector, plus the offset, is still a cosine.
func (c *collection) center(vector []float32) (centered []float32, offset float64) {
	if vector == nil || c.vectors == 0 {
		return nil, 0
	}
	const usualSimilarity = 0.5 // of two memories of one project
	// The mean of a few vectors says little, so less of it is subtracted.
	share := 0.5 * float64(c.vectors) / (float64(c.vectors) + 100)
	usual := c.calibration.unrelated + usualSimilarity*(c.calibration.related-c.calibration.unrelated)
	return vek32.Sub(vector, vek32.MulNumber(c.sum, float32(share)/float32(c.vectors))), share * usual
}
