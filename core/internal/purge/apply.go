package purge

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Describe returns what the plan erases.
func (p *Plan) Describe() (e memory.Erasure, err error) {
	if e.Memories, err = p.store.MemoriesByID(p.selected.Memories); err != nil {
		return e, err
	}
	slices.SortFunc(e.Memories, func(a, b memory.Memory) int { return b.Updated.Compare(a.Updated) })
	versions, err := p.store.VersionsByID(p.selected.Versions)
	if err != nil {
		return e, err
	}
	changed := slices.Clone(p.selected.Memories)
	for _, v := range versions {
		if !p.hasMemory(v.Memory.ID) {
			e.Versions++
			changed = append(changed, v.Memory.ID)
		}
	}
	exchanges, err := p.store.ExchangesByID(p.selected.Exchanges) // a source may be erased already
	if err != nil {
		return e, err
	}
	injections, err := p.store.InjectionsAffected(p.selected)
	if err != nil {
		return e, err
	}
	e.Exchanges, e.Injections, e.Sessions = len(exchanges), len(injections), len(p.selected.Sessions)
	if e.Restored, err = p.restoredParts(); err != nil {
		return e, err
	}
	e.Shared, err = p.store.EverShared(changed)
	return e, err
}

// Apply erases the records. The plan's store should be a transaction.
func (p *Plan) Apply() error {
	restored, err := p.restoredParts()
	if err != nil {
		return err
	}
	if err := p.eraseInheritedKeywords(); err != nil {
		return err
	}
	for _, m := range restored {
		if _, err := p.store.SaveMemory(m, memory.ByUser); err != nil {
			return err
		}
	}
	for _, session := range p.sessions {
		session.Forgotten = true
		if err := p.store.SaveSession(session); err != nil {
			return err
		}
		if err := p.store.DeleteInjections(session.ID); err != nil {
			return err
		}
	}
	return p.store.Erase(p.selected)
}

// restoredParts returns the memories that are kept while the one that they were merged
// into is erased. Each has that one's state, so that nothing else goes out of use.
func (p *Plan) restoredParts() (restored []memory.Memory, err error) {
	erased, err := p.store.MemoriesByID(p.selected.Memories)
	if err != nil {
		return nil, err
	}
	for _, m := range erased {
		if m.Origin != memory.ByUser && m.Origin != memory.BySync && m.Origin != memory.ByImport {
			continue // no merge made it
		}
		parts, err := p.partsOf(m)
		if err != nil {
			return nil, err
		}
		last := lastSuccessor(m, erased)
		for _, part := range parts {
			if !p.hasMemory(part.ID) {
				part.Project, part.State, part.SupersededBy = last.Project, last.State, last.SupersededBy
				restored = append(restored, part)
			}
		}
	}
	return restored, nil
}

// lastSuccessor follows the memories that supersede m, as far as they are in a list.
func lastSuccessor(m memory.Memory, list []memory.Memory) memory.Memory {
	for range list { // bounded, in case two supersede each other
		i := slices.IndexFunc(list, func(next memory.Memory) bool { return next.ID == m.SupersededBy })
		if i < 0 {
			break
		}
		m = list[i]
	}
	return m
}

// eraseInheritedKeywords takes the words of each erased memory out of the keywords of
// the memories that replaced it or hold it back, which tidying copied there.
func (p *Plan) eraseInheritedKeywords() error {
	erased, err := p.store.MemoriesByID(p.selected.Memories)
	if err != nil {
		return err
	}
	heldBackBy, err := p.store.HeldBack()
	if err != nil {
		return err
	}
	for _, m := range erased {
		words := store.Fold(m.Text() + " " + strings.Join(m.Keywords, " "))
		seen := map[string]bool{m.ID: true}
		for heir := m; ; {
			next, err := p.store.MemoriesByID([]string{cmp.Or(heir.SupersededBy, heldBackBy[heir.ID])})
			if err != nil {
				return err
			}
			if len(next) == 0 || seen[next[0].ID] {
				break
			}
			heir, seen[next[0].ID] = next[0], true
			if err := p.eraseKeywordsFrom(heir, words); err != nil {
				return err
			}
		}
	}
	return nil
}

// eraseKeywordsFrom erases the keywords that are among some folded words, and not in m's own text.
func (p *Plan) eraseKeywordsFrom(m memory.Memory, words string) error {
	own := store.Fold(m.Text())
	inherited := slices.DeleteFunc(slices.Clone(m.Keywords), func(keyword string) bool {
		keyword = store.Fold(keyword)
		return !strings.Contains(words, keyword) || strings.Contains(own, keyword)
	})
	if len(inherited) == 0 || p.hasMemory(m.ID) {
		return nil
	}
	return p.store.EraseKeywords(m.ID, inherited)
}
