package purge

import (
	"slices"
	"strings"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// addTarget selects a memory with all that it came from and went to. Other memories
// from the same exchanges are kept.
func (p *Plan) addTarget(m memory.Memory) error {
	if slices.ContainsFunc(p.targets, func(t memory.Memory) bool { return t.ID == m.ID }) {
		return nil
	}
	p.targets = append(p.targets, m)
	if err := p.addWithCopies(store.Selection{Memories: []string{m.ID}, Exchanges: m.Sources}); err != nil {
		return err
	}
	if err := p.addQuotations(m); err != nil {
		return err
	}
	if err := p.addMergeResults(m); err != nil {
		return err
	}
	same, err := p.partsAndDuplicates(m)
	if err != nil {
		return err
	}
	for _, other := range same {
		if err := p.addTarget(other); err != nil {
			return err
		}
	}
	return nil
}

// partsAndDuplicates returns the memories linked to m that say nothing but what m says.
func (p *Plan) partsAndDuplicates(m memory.Memory) ([]memory.Memory, error) {
	parts, err := p.partsOf(m)
	if err != nil {
		return nil, err
	}
	linked, err := p.store.Linked(m)
	for _, other := range linked {
		if other.ConflictsWith == m.ID || isDuplicate(m, other) {
			parts = append(parts, other)
		}
	}
	return parts, err
}

// partsOf returns the memories that were merged into m. A merge that arrived by a sync
// or an import has no record here, and is recognised by its text.
func (p *Plan) partsOf(m memory.Memory) ([]memory.Memory, error) {
	parts, err := p.store.MergeParts(m.ID)
	if err != nil || len(parts) > 0 {
		return parts, err
	}
	linked, err := p.store.Linked(m)
	return slices.DeleteFunc(linked, func(other memory.Memory) bool { return !isPartOf(other, m) }), err
}

// addMergeResults selects the memories that m was merged into, and theirs in turn.
// Their other parts are not erased: see restoredParts.
func (p *Plan) addMergeResults(m memory.Memory) error {
	results, err := p.store.MergeResults(m.ID)
	if err != nil {
		return err
	}
	successors, err := p.store.MemoriesByID([]string{m.SupersededBy})
	if err != nil {
		return err
	}
	for _, result := range slices.Concat(results, slices.DeleteFunc(successors, func(s memory.Memory) bool { return !isPartOf(m, s) })) {
		if p.hasMemory(result.ID) {
			continue
		}
		p.addMemory(result.ID)
		if err := p.addQuotations(result); err != nil {
			return err
		}
		if err := p.addMergeResults(result); err != nil {
			return err
		}
	}
	return nil
}

func isDuplicate(a, b memory.Memory) bool {
	return compare.Compare(compare.Of(a.Body), compare.Of(b.Body)) == compare.Same
}

// isPartOf reports whether a memory is superseded by one that has its lines among others.
func isPartOf(part, whole memory.Memory) bool {
	hasLines := strings.Contains("\n"+whole.Body+"\n", "\n"+part.Body+"\n")
	return part.SupersededBy == whole.ID && hasLines && whole.Body != part.Body
}

// addQuotations selects the records that repeat a memory word for word, in the sessions
// that it came from or was injected into. It leaves out the user's own memories.
func (p *Plan) addQuotations(m memory.Memory) error {
	texts, err := p.textsOf(m)
	if err != nil {
		return err
	}
	sessions, err := p.sessionsOf(m)
	if err != nil {
		return err
	}
	quoting, err := p.store.HoldingInSessions(sessions, slices.DeleteFunc(texts, func(t string) bool { return !IsDistinctive(t) })...)
	if err != nil {
		return err
	}
	memories, err := p.store.MemoriesByID(quoting.Memories)
	if err != nil {
		return err
	}
	for _, other := range memories {
		if other.Protected() {
			quoting.Memories = slices.DeleteFunc(quoting.Memories, func(id string) bool { return id == other.ID })
			quoting.Versions = slices.DeleteFunc(quoting.Versions, func(id string) bool { return id == other.Version })
		}
	}
	return p.addWithCopies(quoting)
}

// textsOf returns each body that a memory has had.
func (p *Plan) textsOf(m memory.Memory) ([]string, error) {
	versions, err := p.store.Versions(m.ID)
	texts := []string{m.Body}
	for _, v := range versions {
		texts = union(texts, []string{v.Memory.Body})
	}
	return texts, err
}

// sessionsOf returns the sessions that a memory came from or was injected into.
func (p *Plan) sessionsOf(m memory.Memory) (sessions []string, err error) {
	if m.Session != "" {
		sessions = append(sessions, m.Session)
	}
	sources, err := p.store.ExchangesByID(m.Sources)
	if err != nil {
		return nil, err
	}
	for _, e := range sources {
		sessions = union(sessions, []string{e.Session})
	}
	logged, err := p.store.Injections(memory.InjectionFilter{Memory: m.ID})
	for _, i := range logged {
		sessions = union(sessions, []string{i.Session})
	}
	return slices.DeleteFunc(sessions, func(id string) bool { return id == "" }), err
}

// addDerivedMemories selects the memories that would still reveal a selected exchange:
// progress notes made from it, and superseded drafts and duplicates.
func (p *Plan) addDerivedMemories() error {
	citing, err := p.store.Citing(p.selected.Exchanges)
	if err != nil {
		return err
	}
	restored, err := p.restoredParts()
	if err != nil {
		return err
	}
	for _, m := range citing {
		isRestored := slices.ContainsFunc(restored, func(r memory.Memory) bool { return r.ID == m.ID })
		if isAutomaticProgress(m) || p.isLeftoverHistory(m) && !isRestored {
			p.addMemory(m.ID)
		}
	}
	return nil
}

func isAutomaticProgress(m memory.Memory) bool {
	return m.Kind == memory.Progress && !m.Pinned && m.Origin != memory.ByUser
}

// isLeftoverHistory reports whether m is superseded and unprotected, and the purge
// erases either its replacement or all of its sources.
func (p *Plan) isLeftoverHistory(m memory.Memory) bool {
	if m.State != memory.Superseded || m.Protected() {
		return false
	}
	isKept := func(exchange string) bool { return !contains(p.selected.Exchanges, exchange) }
	return p.hasMemory(m.SupersededBy) || !slices.ContainsFunc(m.Sources, isKept)
}
