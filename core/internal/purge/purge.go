// Package purge erases a memory, a session or a text permanently.
//
// For a memory or a session it follows provenance: where the text came from, and
// where it went. A record that only has the same words is listed for the user to
// choose (related.go). For a text, every record that contains it is erased.
package purge

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

const (
	// minTextBytes is the shortest text to search for.
	minTextBytes = 6

	// minDistinctiveBytes is the shortest text that one session is unlikely to repeat by chance.
	minDistinctiveBytes = 24
)

// IsDistinctive reports whether a text is too long to recur by chance.
func IsDistinctive(text string) bool { return len(store.Fold(text)) >= minDistinctiveBytes }

// Plan lists the records that one purge erases.
type Plan struct {
	store    *store.Store
	selected store.Selection

	targets  []memory.Memory  // the memories named, with their parts and duplicates
	sessions []memory.Session // those that are erased whole
	titles   []string         // the texts of the selected sessions' titles
}

// New plans a purge, and changes nothing.
func New(s *store.Store, request memory.Purge) (*Plan, error) {
	p := &Plan{store: s}
	for _, prefix := range request.Memories {
		m, err := s.MemoryByPrefix(prefix)
		if err != nil {
			return nil, err
		}
		if err := p.addTarget(m); err != nil {
			return nil, err
		}
	}
	if request.Session != "" {
		if err := p.addSession(request.Session); err != nil {
			return nil, err
		}
	}
	if request.Text != "" {
		if err := p.addText(request.Text); err != nil {
			return nil, err
		}
	}
	if err := p.addDerivedMemories(); err != nil {
		return nil, err
	}
	if len(request.Also) == 0 {
		return p, nil
	}
	if err := p.addRelated(request.Also); err != nil {
		return nil, err
	}
	return p, p.addDerivedMemories()
}

// addText selects the records that contain a text.
func (p *Plan) addText(text string) error {
	if len(store.Fold(text)) < minTextBytes {
		return memory.Errorf(memory.Invalid, "That text is so short that it would match by chance. Give at least %d characters of it.", minTextBytes)
	}
	containing, err := p.store.Holding(text)
	if err != nil {
		return err
	}
	return p.addWithCopies(containing)
}

// addWithCopies selects records and, for each exchange, the copies of its prompt.
func (p *Plan) addWithCopies(records store.Selection) error {
	p.add(records)
	exchanges, err := p.store.ExchangesByID(records.Exchanges)
	if err != nil {
		return err
	}
	for _, e := range exchanges {
		if err := p.addTitleOf(e); err != nil {
			return err
		}
		if err := p.addLoggedPrompts(e); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) add(more store.Selection) {
	s := &p.selected
	s.Memories = union(s.Memories, more.Memories)
	s.Versions = union(s.Versions, more.Versions)
	s.Exchanges = union(s.Exchanges, more.Exchanges)
	s.Injections = union(s.Injections, more.Injections)
	s.Sessions = union(s.Sessions, more.Sessions)
}

func (p *Plan) addMemory(id string) { p.add(store.Selection{Memories: []string{id}}) }

func (p *Plan) hasMemory(id string) bool { return contains(p.selected.Memories, id) }

// union adds ids to a sorted list without repeats.
func union(sorted, more []string) []string {
	for _, id := range more {
		if i, found := slices.BinarySearch(sorted, id); !found {
			sorted = slices.Insert(sorted, i, id)
		}
	}
	return sorted
}

func contains(sorted []string, id string) bool {
	_, found := slices.BinarySearch(sorted, id)
	return found
}
