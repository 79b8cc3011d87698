package core

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"jiyi/core/memory"
)

// Repeats returns the wishes and failures that came up in several sessions of a project,
// or of all for "". Those that go on come first, and among them the most frequent.
func (c *Core) Repeats(project string) ([]memory.Repeat, error) {
	memories, err := c.store.RepeatedMemories(project)
	if err != nil {
		return nil, err
	}
	ids, starts := make([]string, len(memories)), map[string][]time.Time{}
	for i, m := range memories {
		ids[i] = m.ID
		if _, loaded := starts[m.Project]; !loaded {
			if starts[m.Project], err = c.store.SessionStarts(m.Project); err != nil {
				return nil, err
			}
		}
	}
	if err := c.injections.Flush(); err != nil {
		return nil, err
	}
	occurrences, err := c.store.Occurrences(ids)
	if err != nil {
		return nil, err
	}
	var repeats []memory.Repeat
	for _, m := range memories {
		if len(occurrences[m.ID]) > 1 {
			repeats = append(repeats, newRepeat(m, occurrences[m.ID], starts[m.Project]))
		}
	}
	slices.SortFunc(repeats, func(a, b memory.Repeat) int {
		return cmp.Or(cmp.Compare(a.Trend, b.Trend), len(b.Occurrences)-len(a.Occurrences), b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID))
	})
	return repeats, nil
}

// newRepeat finds a memory's trend. It has stopped once more sessions have passed without
// it than ever did between two of its occurrences, and at least minQuietSessions.
func newRepeat(m memory.Memory, occurrences []memory.Occurrence, sessionStarts []time.Time) memory.Repeat {
	const minQuietSessions = 3
	startedBy := func(o memory.Occurrence) int {
		return sort.Search(len(sessionStarts), func(i int) bool { return sessionStarts[i].After(o.Time) })
	}
	needed := minQuietSessions
	for i := 1; i < len(occurrences); i++ {
		needed = max(needed, startedBy(occurrences[i])-startedBy(occurrences[i-1]))
	}
	last := occurrences[len(occurrences)-1]
	r := memory.Repeat{Memory: m, Occurrences: occurrences, SessionsSince: len(sessionStarts) - startedBy(last)}
	switch {
	case r.SessionsSince >= needed:
		r.Trend = memory.TrendStopped
	case last.Injected:
		r.Trend = memory.TrendDespiteInjection
	default:
		r.Trend = memory.TrendRecent
	}
	return r
}
