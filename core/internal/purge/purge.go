// Package purge finds and erases every record that holds a memory, session or text
// that the user wants erased permanently.
package purge

import (
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// minTextBytes is the shortest text to search for. A shorter one would match by chance.
const minTextBytes = 6

// Plan lists the records that one purge erases.
type Plan struct {
	store     *store.Store
	selected  store.Selection
	forgotten []memory.Session
}

// New plans a purge, and changes nothing.
func New(s *store.Store, request memory.Purge) (*Plan, error) {
	p := &Plan{store: s}
	for _, id := range request.Memories {
		if err := p.addMemory(id); err != nil {
			return nil, err
		}
	}
	if request.Session != "" {
		if err := p.addSession(request.Session); err != nil {
			return nil, err
		}
	}
	if request.Text != "" {
		if len(request.Text) < minTextBytes {
			return nil, memory.Errorf(memory.Invalid, "That text is so short that it would match by chance. Give at least %d characters of it.", minTextBytes)
		}
		if err := p.addText(request.Text); err != nil {
			return nil, err
		}
	}
	if err := p.addDerivedMemories(); err != nil {
		return nil, err
	}
	return p, p.addInjectionsOfMemories()
}

// addMemory selects a memory, its source exchanges, and the records that quote its
// body. Other memories from the same exchanges are kept.
func (p *Plan) addMemory(prefix string) error {
	m, err := p.store.MemoryByPrefix(prefix)
	if err != nil {
		return err
	}
	p.add(store.Selection{Memories: []string{m.ID}})
	if len(m.Body) >= minTextBytes {
		quoting, err := p.store.Holding(m.Body)
		if err != nil {
			return err
		}
		if err := p.addQuoting(quoting); err != nil {
			return err
		}
	}
	return p.addExchanges(m.Sources)
}

func (p *Plan) addExchanges(ids []string) error {
	exchanges, err := p.store.ExchangesByID(ids)
	if err != nil {
		return err
	}
	for _, e := range exchanges {
		if err := p.addExchange(e); err != nil {
			return err
		}
	}
	return nil
}

// addQuoting selects the records that quote a memory, except for protected memories
// and their current versions.
func (p *Plan) addQuoting(quoting store.Selection) error {
	memories, err := p.store.MemoriesByID(quoting.Memories)
	if err != nil {
		return err
	}
	for _, m := range memories {
		if m.Protected() {
			quoting.Memories = slices.DeleteFunc(quoting.Memories, func(id string) bool { return id == m.ID })
			quoting.Versions = slices.DeleteFunc(quoting.Versions, func(id string) bool { return id == m.Version })
		}
	}
	p.add(quoting)
	return nil
}

// addExchange selects an exchange, and the copies of its prompt in the injection
// log and in its session's title.
func (p *Plan) addExchange(e memory.Exchange) error {
	p.add(store.Selection{Exchanges: []string{e.ID}})
	session, err := p.store.Session(e.Session)
	if err == nil && isCopyOf(session.Title, e.Prompt) {
		p.add(store.Selection{Sessions: []string{session.ID}})
	}
	return p.addInjections(memory.InjectionFilter{Session: e.Session}, func(i memory.Injection) bool {
		return isCopyOf(i.Prompt, e.Prompt)
	})
}

// isCopyOf reports whether a text was copied from a prompt. It looks for the text's
// first bytes and ignores white space, since copies are shortened and put on one line.
func isCopyOf(text, prompt string) bool {
	const maxCompared = 40
	withoutSpace := func(s string) string { return strings.Join(strings.Fields(s), "") }
	start := withoutSpace(strings.TrimSuffix(text, "…"))
	return start != "" && strings.Contains(withoutSpace(prompt), start[:min(len(start), maxCompared)])
}

// addSession selects a session, its exchanges and injections, and the memories that
// have no source in another session.
func (p *Plan) addSession(prefix string) error {
	session, err := p.store.SessionByPrefix(prefix)
	if err != nil {
		return err
	}
	p.forgotten = append(p.forgotten, session)
	p.add(store.Selection{Sessions: []string{session.ID}})
	exchanges, err := p.store.Exchanges(session.ID)
	if err != nil {
		return err
	}
	for _, e := range exchanges {
		p.add(store.Selection{Exchanges: []string{e.ID}})
	}
	distilled, err := p.store.Memories(memory.Filter{Session: session.ID})
	if err != nil {
		return err
	}
	for _, m := range distilled {
		sources, err := p.store.ExchangesByID(m.Sources)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(sources, func(e memory.Exchange) bool { return e.Session != session.ID }) {
			p.add(store.Selection{Memories: []string{m.ID}})
		}
	}
	return p.addInjections(memory.InjectionFilter{Session: session.ID}, anyInjection)
}

// addText selects the records that contain a text. For an exchange it also selects
// the copies of its prompt, which may have been cut in the middle of that text.
func (p *Plan) addText(text string) error {
	containing, err := p.store.Holding(text)
	if err != nil {
		return err
	}
	p.add(containing)
	return p.addExchanges(containing.Exchanges)
}

// addDerivedMemories selects the memories that would still reveal a selected exchange:
// progress notes made from it, and superseded drafts and duplicates.
func (p *Plan) addDerivedMemories() error {
	citing, err := p.store.Citing(p.selected.Exchanges)
	if err != nil {
		return err
	}
	for _, m := range citing {
		automaticProgress := m.Kind == memory.Progress && !m.Pinned && m.Origin != memory.ByUser
		if automaticProgress || p.isLeftoverHistory(m) {
			p.add(store.Selection{Memories: []string{m.ID}})
		}
	}
	return nil
}

// isLeftoverHistory reports whether m is superseded and unprotected, and the purge
// erases either its replacement or all of its sources.
func (p *Plan) isLeftoverHistory(m memory.Memory) bool {
	if m.State != memory.Superseded || m.Protected() {
		return false
	}
	isKept := func(exchange string) bool { return !slices.Contains(p.selected.Exchanges, exchange) }
	return slices.Contains(p.selected.Memories, m.SupersededBy) || !slices.ContainsFunc(m.Sources, isKept)
}

// addInjectionsOfMemories selects the injections of each memory that is selected or has a
// selected version, because an injection lists the memory's terms that matched.
func (p *Plan) addInjectionsOfMemories() error {
	ids, err := p.store.MemoriesOfVersions(p.selected.Versions)
	if err != nil {
		return err
	}
	for _, id := range unique(append(ids, p.selected.Memories...)) {
		if err := p.addInjections(memory.InjectionFilter{Memory: id}, anyInjection); err != nil {
			return err
		}
	}
	return nil
}

func anyInjection(memory.Injection) bool { return true }

func (p *Plan) addInjections(f memory.InjectionFilter, wanted func(memory.Injection) bool) error {
	logged, err := p.store.Injections(f)
	if err != nil {
		return err
	}
	for _, i := range logged {
		if wanted(i) {
			p.add(store.Selection{Injections: []string{i.ID}})
		}
	}
	return nil
}

func (p *Plan) add(more store.Selection) {
	s := &p.selected
	s.Memories = append(s.Memories, more.Memories...)
	s.Versions = append(s.Versions, more.Versions...)
	s.Exchanges = append(s.Exchanges, more.Exchanges...)
	s.Injections = append(s.Injections, more.Injections...)
	s.Sessions = append(s.Sessions, more.Sessions...)
}
