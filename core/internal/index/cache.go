package index

import (
	"errors"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/viterin/vek/vek32"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// A corpusCache holds in memory what every query needs of a corpus, and the postings of common terms.
type corpusCache struct {
	corpus store.Corpus
	model  string
	used   time.Time // guarded by the lock of caches

	sync.RWMutex
	revision       int
	entries        []entry
	positions      map[int]int // from an entry's number to its position in entries
	oldest, newest int         // numbers
	postings       map[string][]int
	totals
}

type entry struct {
	number, length int
	state          memory.State // empty once it has left the corpus
	vector         packedVector // empty until it is embedded
}

// totals describe a set of entries.
type totals struct {
	size, terms, vectors int
	sum                  []float32 // of the vectors
}

// add adds other to the totals.
func (t *totals) add(other totals) {
	t.size, t.terms, t.vectors = t.size+other.size, t.terms+other.terms, t.vectors+other.vectors
	if t.sum == nil {
		t.sum = slices.Clone(other.sum)
	} else if other.sum != nil {
		vek32.Add_Inplace(t.sum, other.sum)
	}
}

// count adds an entry to the totals or, with a sign of -1, subtracts it.
func (t *totals) count(e entry, sign int) {
	if e.state == "" {
		return
	}
	t.size += sign
	t.terms += sign * e.length
	if len(e.vector) == 0 {
		return
	}
	if t.sum == nil {
		t.sum = make([]float32, e.vector.len())
	}
	t.vectors += sign
	e.vector.addTo(t.sum, sign)
}

// refresh reads the entries that have changed in the store since the last call.
func (c *corpusCache) refresh(s *store.Store) error {
	c.Lock()
	defer c.Unlock()
	var numbers []int
	err := s.IndexChanges(c.corpus, c.revision, c.model, func(changed store.IndexEntry) {
		position, known := c.positions[changed.Number]
		if !known {
			position = len(c.entries)
			c.positions[changed.Number], c.entries = position, append(c.entries, entry{})
			c.oldest, c.newest = min(c.oldest, changed.Number), max(c.newest, changed.Number)
		}
		c.count(c.entries[position], -1)
		c.entries[position] = entry{changed.Number, changed.Length, changed.State, changed.Vector}
		c.count(c.entries[position], +1)
		c.revision, numbers = changed.Revision, append(numbers, changed.Number)
	})
	return errors.Join(err, c.patchPostings(s, numbers)) // even after an error, since the revision has moved on
}

// caches holds a corpusCache for each corpus in recent use.
type caches struct {
	sync.Mutex
	byCorpus map[store.Corpus]*corpusCache
}

func (cs *caches) of(corpus store.Corpus, model string) *corpusCache {
	const maxIdleTime = 30 * time.Minute
	cs.Lock()
	defer cs.Unlock()
	c := cs.byCorpus[corpus]
	if c == nil || c.model != model {
		if cs.byCorpus == nil {
			cs.byCorpus = map[store.Corpus]*corpusCache{}
		}
		maps.DeleteFunc(cs.byCorpus, func(_ store.Corpus, c *corpusCache) bool { return time.Since(c.used) > maxIdleTime })
		c = &corpusCache{corpus: corpus, model: model, positions: map[int]int{}, postings: map[string][]int{}, oldest: math.MaxInt}
		cs.byCorpus[corpus] = c
	}
	c.used = time.Now()
	return c
}

// clear drops every cache, and calls clearStore before any can be filled again.
func (cs *caches) clear(clearStore func() error) error {
	cs.Lock()
	defer cs.Unlock()
	cs.byCorpus = nil
	return clearStore()
}
