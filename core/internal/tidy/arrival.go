package tidy

import (
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Welcome makes room for a memory that was just stored, so that the very next
// session is told the truth. It retires what the memory surely replaces, and the
// memory itself if it is history that arrived late.
func Welcome(s *store.Store, m memory.Memory) error {
	if m.Kind == memory.Progress || m.State != memory.Active {
		return nil
	}
	arrived := entryOf(m)
	others, err := mayConcern(s, arrived)
	if err != nil {
		return err
	}
	var findings []finding
	for _, other := range entriesOf(others) {
		p := pairOf(other, arrived)
		if announced := len(p.newer.claim.Outdates()) > 0; p.relation == compare.Replaces || p.relation == compare.Conflicts && announced {
			f, _ := p.finding()
			findings = append(findings, f)
		}
	}
	return carryOut(s, newRun(s, m.Project, memory.OnNewMemory), findings)
}

// mayConcern returns the active memories that hold what a new one may outdate,
// and those that are later than it.
func mayConcern(s *store.Store, arrived *entry) ([]memory.Memory, error) {
	const mostCompared = 100
	found, err := s.Memories(memory.Filter{Project: arrived.Project, State: memory.Active, Since: arrived.Updated, Limit: mostCompared})
	if err != nil {
		return nil, err
	}
	for _, terms := range arrived.claim.Outdates() {
		longest := slices.MaxFunc(terms, func(a, b string) int { return len(a) - len(b) })
		holding, err := s.MemoriesHolding(arrived.Project, longest, mostCompared)
		if err != nil {
			return nil, err
		}
		found = append(found, holding...)
	}
	return slices.DeleteFunc(found, func(m memory.Memory) bool {
		return m.ID == arrived.ID || m.Project != arrived.Project || m.State != memory.Active
	}), nil
}

// Supersede retires the memories that a model says a new one replaces. Those that
// may not be retired, or are dated later, are proposed instead.
func Supersede(s *store.Store, ids []string, by memory.Memory) error {
	if len(ids) == 0 {
		return nil
	}
	replaced, err := s.MemoriesByID(ids)
	if err != nil {
		return err
	}
	var findings []finding
	for _, old := range replaced {
		if old.ID != by.ID && old.Project == by.Project {
			findings = append(findings, finding{memory.Replaced, old, by, !old.Updated.After(by.Updated)})
		}
	}
	return carryOut(s, newRun(s, by.Project, memory.OnNewMemory), findings)
}
