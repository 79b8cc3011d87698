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

// A mirror holds in memory what every query needs of a corpus: all but the terms.
type mirror struct {
	corpus store.Corpus
	model  string
	used   time.Time // guarded by mirrors

	sync.RWMutex
	revision       int
	entries        []entry
	places         map[int]int // from an entry's number to its place in entries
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

// add counts other in or, with a sign of -1, out.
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

// refresh takes in what has changed in the store.
func (m *mirror) refresh(s *store.Store) error {
	m.Lock()
	defer m.Unlock()
	return s.IndexChanges(m.corpus, m.revision, m.model, func(changed store.IndexEntry) {
		place, known := m.places[changed.Number]
		if !known {
			place = len(m.entries)
			m.places[changed.Number], m.entries = place, append(m.entries, entry{})
			m.oldest, m.newest = min(m.oldest, changed.Number), max(m.newest, changed.Number)
		}
		m.add(m.entries[place].totals(), -1)
		m.entries[place] = entry{changed.Number, changed.Length, changed.State, unpack(changed.Vector)}
		m.add(m.entries[place].totals(), +1)
		m.revision = changed.Revision
	})
}

// mirrors holds those of the corpora in recent use.
type mirrors struct {
	sync.Mutex
	byCorpus map[store.Corpus]*mirror
}

func (ms *mirrors) of(corpus store.Corpus, model string) *mirror {
	const keptFor = 30 * time.Minute
	ms.Lock()
	defer ms.Unlock()
	m := ms.byCorpus[corpus]
	if m == nil || m.model != model {
		if ms.byCorpus == nil {
			ms.byCorpus = map[store.Corpus]*mirror{}
		}
		maps.DeleteFunc(ms.byCorpus, func(_ store.Corpus, m *mirror) bool { return time.Since(m.used) > keptFor })
		m = &mirror{corpus: corpus, model: model, places: map[int]int{}, oldest: math.MaxInt}
		ms.byCorpus[corpus] = m
	}
	m.used = time.Now()
	return m
}

// clear drops every mirror, along with what they mirror.
func (ms *mirrors) clear(original func() error) error {
	ms.Lock()
	defer ms.Unlock()
	ms.byCorpus = nil
	return original()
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
