package store

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
)

// countSessions returns the number of sessions that a memory's sources are from,
// or its own count if none of them is stored.
func (s *Store) countSessions(m memory.Memory) (int, error) {
	if len(m.Sources) == 0 {
		return m.SessionCount, nil
	}
	var sessions int
	err := s.reader().Select("count(DISTINCT session)").From("exchanges").Where(in("id", m.Sources)).Row(&sessions)
	return cmp.Or(sessions, m.SessionCount), err
}

// WithSources returns a memory's sources with more added. It keeps the first and
// the latest ones, so that a memory that is confirmed every day stays small.
func WithSources(sources, more []string) []string {
	const maxSources = 100
	sources = slices.Clone(sources)
	for _, id := range more {
		if !slices.Contains(sources, id) {
			sources = append(sources, id)
		}
	}
	if len(sources) > maxSources {
		sources = slices.Delete(sources, 1, len(sources)-maxSources+1)
	}
	return sources
}
