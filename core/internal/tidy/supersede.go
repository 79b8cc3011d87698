package tidy

import (
	"cmp"
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Saved is a memory that has just been stored, with what its writer knows of it.
type Saved struct {
	memory.Memory
	Stated     bool     // it is what the user said, and not what the assistant did
	Supersedes []string // ids of the memories that a model says it makes untrue
}

// SupersedeOlder retires the memories that a new one surely replaces, and holds
// back those that it probably does, so that the next session is told the truth.
// If the new memory is history that arrived late, that happens to it instead.
// It returns the memory as it then is.
func SupersedeOlder(s *store.Store, saved Saved) (memory.Memory, error) {
	if saved.Kind == memory.Progress || saved.State != memory.Active {
		return saved.Memory, nil
	}
	order := newTimeline(s)
	named, err := findingsByModel(s, order, saved)
	if err != nil {
		return saved.Memory, err
	}
	worded, err := findingsByWording(s, order, saved.Memory)
	if err != nil {
		return saved.Memory, err
	}
	findings := slices.Concat(named, worded)
	if len(findings) == 0 {
		return saved.Memory, nil
	}
	for i, f := range findings {
		findings[i].stated = saved.Stated && f.other.ID == saved.ID
	}
	if err := apply(s, newRun(s, saved.Project, memory.OnNewMemory), findings); err != nil {
		return saved.Memory, err
	}
	return s.Memory(saved.ID)
}

// findingsByModel returns a finding for each memory that a model says is replaced.
// For one that came later than its supposed successor, that is only proposed.
func findingsByModel(s *store.Store, order timeline, saved Saved) ([]finding, error) {
	if len(saved.Supersedes) == 0 {
		return nil, nil
	}
	replaced, err := s.MemoriesByID(saved.Supersedes)
	if err != nil {
		return nil, err
	}
	var findings []finding
	for _, old := range replaced {
		if old.ID == saved.ID || old.Project != saved.Project {
			continue
		}
		isLater, err := order.isLater(saved.Memory, old)
		if err != nil {
			return nil, err
		}
		f := finding{reason: memory.Replaced, memory: old, other: saved.Memory}
		if isLater {
			f.certainty = certain
		}
		findings = append(findings, f)
	}
	return findings, nil
}

func findingsByWording(s *store.Store, order timeline, m memory.Memory) ([]finding, error) {
	saved := cachedEntryOf(m)
	others, err := candidates(s, saved)
	if err != nil {
		return nil, err
	}
	var pairs []pair
	for _, other := range others {
		if other.Kind == memory.Progress {
			continue
		}
		parsed := cachedEntryOf(other)
		p, reversed := pairOf(parsed, saved), pairOf(saved, parsed)
		if !p.needsActionNow() && !reversed.needsActionNow() {
			continue // whichever came later, which takes a query to find out
		}
		isLater, err := order.isLater(m, other)
		if err != nil {
			return nil, err
		}
		if !isLater {
			p = reversed
		}
		if p.needsActionNow() {
			pairs = append(pairs, p)
		}
	}
	if len(pairs) == 0 {
		return nil, nil
	}
	heldBack, err := s.HeldBack()
	if err != nil {
		return nil, err
	}
	return findingsOf(keepOneOldValue(pairs, heldBack)), nil
}

// needsActionNow reports whether the pair cannot wait for the next run of tidying.
func (p pair) needsActionNow() bool {
	if p.relation == compare.Differs {
		return p.newer.statement.AnnouncesChange()
	}
	return p.relation.IsReversal()
}

// keepOneOldValue deals with a change such as "the port is now 6543", which may fit
// memories of several ports. It can be about one only: that of the best match, or
// of the latest among equals. The other pairs are lowered to a proposal.
func keepOneOldValue(pairs []pair, heldBack map[string]string) []pair {
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.relation, a.relation), b.older.Updated.Compare(a.older.Updated))
	})
	replaced := map[string]string{} // the old value, by the newer memory's id
	for i, p := range pairs {
		if heldBack[p.older.ID] != "" {
			continue // its value is out of date already
		}
		value := p.oldValue()
		replaced[p.newer.ID] = cmp.Or(replaced[p.newer.ID], value)
		if p.relation == compare.Contradicts && value != "" && value != replaced[p.newer.ID] {
			pairs[i].relation = compare.Differs
		}
	}
	return pairs
}

// candidates returns the active memories to compare a new one with: those that
// have its search terms, those of its session, and those dated later.
func candidates(s *store.Store, saved *entry) ([]memory.Memory, error) {
	const maxPerQuery = 100
	filters := []memory.Filter{{Since: saved.Updated}}
	if saved.Session != "" {
		filters = append(filters, memory.Filter{Session: saved.Session})
	}
	var found []memory.Memory
	for _, f := range filters {
		f.Project, f.State, f.Limit = saved.Project, memory.Active, maxPerQuery
		matching, err := s.Memories(f)
		if err != nil {
			return nil, err
		}
		found = append(found, matching...)
	}
	for _, terms := range saved.statement.SearchTerms() {
		matching, err := s.ActiveMemoriesWith(saved.Project, terms, maxPerQuery)
		if err != nil {
			return nil, err
		}
		found = append(found, matching...)
	}
	seen := map[string]bool{saved.ID: true}
	return slices.DeleteFunc(found, func(m memory.Memory) bool {
		repeated := seen[m.ID]
		seen[m.ID] = true
		return repeated
	}), nil
}

// Reaffirm is for a memory that the user has said again. If it is held back, and the
// repeat came after the memory that contradicts it, that one is held back instead.
func Reaffirm(s *store.Store, m, repeat memory.Memory) error {
	proposals, err := s.OpenProposals(m.Project)
	if err != nil {
		return err
	}
	order := newTimeline(s)
	for _, p := range proposals {
		if !p.HeldBack || p.Memory != m.ID {
			continue
		}
		other, err := s.Memory(p.Other)
		if err != nil {
			return err
		}
		isLater, err := order.isLater(repeat, other)
		if err != nil {
			return err
		}
		if !isLater {
			continue
		}
		reversed := finding{reason: memory.Contradiction, memory: other, other: m, certainty: probable, stated: true}
		if err := propose(s, reversed, ""); err != nil {
			return err
		}
	}
	return nil
}
