package purge

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

const (
	maxRelated      = 50
	maxExcerptChars = 100
)

// Related returns the first records that may say the same as the erased memories and
// that the plan leaves, with the number of the others.
func (p *Plan) Related() (listed []memory.RelatedRecord, more int, err error) {
	all, err := p.relatedRecords()
	if err != nil {
		return nil, 0, err
	}
	listed = all[:min(len(all), maxRelated)]
	for i, r := range listed {
		project, err := p.store.Project(r.Project)
		if err != nil {
			return nil, 0, err
		}
		listed[i].ProjectName = project.Name
		listed[i].Excerpt = clip.Chars(strings.Join(strings.Fields(r.Excerpt), " "), maxExcerptChars)
	}
	return listed, len(all) - len(listed), nil
}

// addRelated selects the related records that the user has chosen. A memory among them
// is erased without its sources, which the preview did not show.
func (p *Plan) addRelated(prefixes []string) error {
	all, err := p.relatedRecords()
	if err != nil {
		return err
	}
	var chosen store.Selection
	for _, prefix := range prefixes {
		found := slices.DeleteFunc(slices.Clone(all), func(r memory.RelatedRecord) bool { return !strings.HasPrefix(r.ID, prefix) })
		if i := slices.IndexFunc(found, func(r memory.RelatedRecord) bool { return r.ID == prefix }); i >= 0 {
			found = found[i : i+1]
		}
		if len(found) != 1 || prefix == "" {
			return memory.Errorf(memory.Invalid, "%q does not name one of the related records. Preview the erasure again to see their ids.", prefix)
		}
		ids := &chosen.Memories
		switch found[0].Reason {
		case memory.WordsInVersion:
			ids = &chosen.Versions
		case memory.WordsInExchange:
			ids = &chosen.Exchanges
		case memory.WordsInTitle:
			ids = &chosen.Sessions
		case memory.WordsInPrompt:
			ids = &chosen.Injections
		}
		*ids = append(*ids, found[0].ID)
	}
	return p.addWithCopies(chosen)
}

// relatedList collects related records, each once and none that is selected.
type relatedList struct {
	selected store.Selection
	seen     map[string]bool
	records  []memory.RelatedRecord
}

func (l *relatedList) add(selected []string, r memory.RelatedRecord) {
	if !contains(selected, r.ID) && !l.seen[r.ID] {
		l.seen[r.ID] = true
		l.records = append(l.records, r)
	}
}

func (l *relatedList) addMemory(m memory.Memory, reason memory.RelationKind) {
	l.add(l.selected.Memories, memory.RelatedRecord{ID: m.ID, Project: m.Project, Reason: reason, Excerpt: m.Text()})
}

func (p *Plan) relatedRecords() ([]memory.RelatedRecord, error) {
	if len(p.targets) == 0 {
		return nil, nil
	}
	list := &relatedList{selected: p.selected, seen: map[string]bool{}}
	// A fork has a copy of its parent's title.
	texts := slices.DeleteFunc(slices.Clone(p.titles), func(title string) bool { return !IsDistinctive(title) })
	for _, m := range p.targets {
		own, err := p.textsOf(m)
		if err != nil {
			return nil, err
		}
		texts = append(texts, slices.DeleteFunc(own, func(text string) bool { return len(store.Fold(text)) < minTextBytes })...)
		if err := p.listLinked(list, m); err != nil {
			return nil, err
		}
	}
	holding, err := p.store.Holding(texts...)
	if err != nil {
		return nil, err
	}
	if err := p.listMemories(list, holding); err != nil {
		return nil, err
	}
	if err := p.listConversations(list, holding); err != nil {
		return nil, err
	}
	return list.records, nil
}

func (p *Plan) listLinked(list *relatedList, m memory.Memory) error {
	linked, err := p.store.Linked(m)
	if err != nil {
		return err
	}
	for _, other := range linked {
		if other.SupersededBy == m.ID {
			list.addMemory(other, memory.Predecessor)
		} else {
			list.addMemory(other, memory.Successor)
		}
	}
	siblings, err := p.store.Citing(m.Sources)
	for _, other := range siblings {
		list.addMemory(other, memory.SameSource)
	}
	return err
}

func (p *Plan) listMemories(list *relatedList, holding store.Selection) error {
	memories, err := p.store.MemoriesByID(holding.Memories)
	if err != nil {
		return err
	}
	slices.SortFunc(memories, func(a, b memory.Memory) int { return cmp.Or(b.Updated.Compare(a.Updated), cmp.Compare(a.ID, b.ID)) })
	for _, m := range memories {
		list.addMemory(m, memory.WordsInMemory)
	}
	versions, err := p.store.VersionsByID(holding.Versions)
	if err != nil {
		return err
	}
	for _, v := range versions {
		if p.hasMemory(v.Memory.ID) || slices.Contains(holding.Memories, v.Memory.ID) {
			continue
		}
		current, err := p.store.Memory(v.Memory.ID) // the version's own project may have been merged away
		if err != nil {
			return err
		}
		list.add(p.selected.Versions, memory.RelatedRecord{ID: v.ID, Project: current.Project, Reason: memory.WordsInVersion, Excerpt: v.Memory.Text()})
	}
	return nil
}

func (p *Plan) listConversations(list *relatedList, holding store.Selection) error {
	exchanges, err := p.store.ExchangesByID(holding.Exchanges)
	if err != nil {
		return err
	}
	for _, e := range exchanges {
		list.add(p.selected.Exchanges, memory.RelatedRecord{ID: e.ID, Project: e.Project, Reason: memory.WordsInExchange, Excerpt: e.Prompt + " " + e.Answer})
	}
	for _, id := range holding.Sessions {
		s, err := p.store.Session(id)
		if err != nil {
			return err
		}
		list.add(p.selected.Sessions, memory.RelatedRecord{ID: s.ID, Project: s.Project, Reason: memory.WordsInTitle, Excerpt: s.Title})
	}
	logged, err := p.store.InjectionsAffected(store.Selection{Injections: holding.Injections})
	for _, i := range logged {
		// Erasing an exchange erases the copy of its prompt.
		if !slices.ContainsFunc(exchanges, func(e memory.Exchange) bool { return e.Session == i.Session && isCopyOf(i.Prompt, e.Prompt) }) {
			list.add(p.selected.Injections, memory.RelatedRecord{ID: i.ID, Project: i.Project, Reason: memory.WordsInPrompt, Excerpt: i.Prompt})
		}
	}
	return err
}
