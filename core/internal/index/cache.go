package index

import (
	"encoding/binary"
	"maps"
	"math"
	"sync"
	"time"

	"github.com/viterin/vek/vek32"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// A corpusCache holds in memory what every query needs of a corpus: all but the terms.
type corpusCache struct {
	corpus store.Corpus
	model  string
	used   time.Time // guarded by the lock of caches

	sync.RWMutex
	revision       int
	entries        []entry
	positions      map[int]int // from an entry's number to its position in entries
	oldest, newest int         // numbers
	totals
}

type entry struct {
	number, length int
	state          memory.State // empty once it has left the corpus
	vector         []float32    // nil until it is embedded
}

// totals describe a set of entries.
type totals struct {
	size, terms, vectors int
	sum                  []float32 // of the vectors
}

// add adds other to the totals or, with a sign of -1, subtracts it.
func (t *totals) add(other totals, sign int) {
	t.size += sign * other.size
	t.terms += sign * other.terms
	t.vectors += sign * other.vectors
	if t.sum == nil && other.sum != nil {
		t.sum = make([]float32, len(other.sum))
	}
	switch {
	case other.sum == nil:
	case sign > 0:
		vek32.Add_Inplace(t.sum, other.sum)
	default:
		vek32.Sub_Inplace(t.sum, other.sum)
	}
}

func (e entry) totals() totals {
	if e.state == "" {
		return totals{}
	}
	return totals{size: 1, terms: e.length, vectors: min(len(e.vector), 1), sum: e.vector}
}

// refresh reads the entries that have changed in the store since the last call.
func (c *corpusCache) refresh(s *store.Store) error {
	c.Lock()
	defer c.Unlock()
	return s.IndexChanges(c.corpus, c.revision, c.model, func(changed store.IndexEntry) {
		position, known := c.positions[changed.Number]
		if !known {
			position = len(c.entries)
			c.positions[changed.Number], c.entries = position, append(c.entries, entry{})
			c.oldest, c.newest = min(c.oldest, changed.Number), max(c.newest, changed.Number)
		}
		c.add(c.entries[position].totals(), -1)
		c.entries[position] = entry{changed.Number, changed.Length, changed.State, unpack(changed.Vector)}
		c.add(c.entries[position].totals(), +1)
		c.revision = changed.Revision
	})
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
		c = &corpusCache{corpus: corpus, model: model, positions: map[int]int{}, oldest: math.MaxInt}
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

// pack writes a vector of length 1 with 16 bits to a number.
func pack(vector []float32) []byte {
	packed := make([]byte, 0, 2*len(vector))
	for _, x := range vector {
		packed = binary.LittleEndian.AppendUint16(packed, uint16(int16(math.Round(float64(x)*math.MaxInt16))))
	}
	return packed
}

func unpack(packed []byte) []float32 {
	if len(packed) == 0 {
		return nil
	}
	vector := make([]float32, len(packed)/2)
	for i := range vector {
		vector[i] = float32(int16(binary.LittleEndian.Uint16(packed[2*i:]))) / math.MaxInt16
	}
	return vector
}
