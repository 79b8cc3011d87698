package store

import "slices"

// WithSources returns a memory's sources with more added. It keeps the first and
// the latest ones, so that a memory that is confirmed every day stays small.
func WithSources(sources, more []string) []string {
	const most = 100
	sources = slices.Clone(sources)
	for _, id := range more {
		if !slices.Contains(sources, id) {
			sources = append(sources, id)
		}
	}
	if len(sources) > most {
		sources = slices.Delete(sources, 1, len(sources)-most+1)
	}
	return sources
}
