// Package recurrence finds what only shows across sessions: the requests that a
// user makes again, and the failures that an agent meets again.
package recurrence

import (
	"sync"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// maxExchanges is how far back a project's history is searched.
const maxExchanges = 2000

// Finder reads histories. It is safe for concurrent use.
type Finder struct {
	store *store.Store

	mu     sync.Mutex
	parsed map[string][]Request // the last history's requests, by exchange
}

// NewFinder returns a Finder for a store.
func NewFinder(s *store.Store) *Finder { return &Finder{store: s} }

// History is what was asked and what failed in a project's other sessions.
type History struct {
	requests []Request
	failures map[string][]Failure // by signature
}

// History returns the history that a session is compared with.
func (f *Finder) History(session memory.Session) (History, error) {
	exchanges, err := f.store.RequestsElsewhere(session, maxExchanges)
	if err != nil {
		return History{}, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	h := History{failures: map[string][]Failure{}}
	parsed := make(map[string][]Request, len(exchanges))
	for _, e := range exchanges {
		requests, known := f.parsed[e.ID]
		if !known {
			requests = RequestsIn(e)
		}
		parsed[e.ID], h.requests = requests, append(h.requests, requests...)
		for _, failure := range e.Failures {
			signature := Signature(failure)
			h.failures[signature] = append(h.failures[signature], Failure{Source{e.ID, e.Session}, failure})
		}
	}
	f.parsed = parsed
	return h, nil
}

// Source says where something came up.
type Source struct{ Exchange, Session string }
