package purge

import (
	"slices"

	"jiyi/core/memory"
)

// Describe returns what the plan erases.
func (p *Plan) Describe() (memory.Erasure, error) {
	memories, err := p.store.MemoriesByID(p.selected.Memories)
	if err != nil {
		return memory.Erasure{}, err
	}
	slices.SortFunc(memories, func(a, b memory.Memory) int { return b.Updated.Compare(a.Updated) })
	// Versions are counted only for memories that are not erased whole.
	others := slices.Clone(p.selected.Versions)
	for _, m := range memories {
		own, err := p.store.Versions(m.ID)
		if err != nil {
			return memory.Erasure{}, err
		}
		others = slices.DeleteFunc(others, func(id string) bool {
			return slices.ContainsFunc(own, func(v memory.Version) bool { return v.ID == id })
		})
	}
	edited, err := p.store.MemoriesOfVersions(p.selected.Versions)
	if err != nil {
		return memory.Erasure{}, err
	}
	shared, err := p.store.EverShared(slices.Concat(p.selected.Memories, edited))
	return memory.Erasure{
		Shared:     shared,
		Memories:   memories,
		Versions:   len(unique(others)),
		Exchanges:  len(unique(p.selected.Exchanges)),
		Injections: len(unique(p.selected.Injections)),
		Sessions:   len(unique(p.selected.Sessions)),
	}, err
}

func unique(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Apply erases the records. The plan's store should be a transaction.
func (p *Plan) Apply() error {
	for _, session := range p.forgotten {
		session.Forgotten = true
		if err := p.store.SaveSession(session); err != nil {
			return err
		}
	}
	return p.store.Erase(p.selected)
}
