// Package purge works out everything that has to go when the user erases
// something for good.
package purge

import (
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// minText is the length under which a text is too likely to be found by chance.
const minText = 6

// Plan is the records that one purge erases.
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
		if len(request.Text) < minText {
			return nil, memory.Errorf(memory.Invalid, "That text is so short that it would match by chance. Give at least %d characters of it.", minText)
		}
		if err := p.addText(request.Text); err != nil {
			return nil, err
		}
	}
	if err := p.addRetellings(); err != nil {
		return nil, err
	}
	return p, p.addUses()
}

// addMemory selects a memory, what it was distilled from, and whatever else
// quotes it. Other memories stand on their own.
func (p *Plan) addMemory(prefix string) error {
	m, err := p.store.MemoryByPrefix(prefix)
	if err != nil {
		return err
	}
	p.add(store.Selection{Memories: []string{m.ID}})
	if len(m.Body) >= minText {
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

// addQuoting selects records that quote a memory, sparing the memories that the
// user has had a hand in.
func (p *Plan) addQuoting(quoting store.Selection) error {
	memories, err := p.store.MemoriesByID(quoting.Memories)
	for _, m := range memories {
		if m.Protected() {
			quoting.Memories = slices.DeleteFunc(quoting.Memories, func(id string) bool { return id == m.ID })
			quoting.Versions = slices.DeleteFunc(quoting.Versions, func(id string) bool { return id == m.Version })
		}
	}
	p.add(quoting)
	return err
}

// addExchange selects an exchange, and the copies of its prompt in the log and
// in its session's title.
func (p *Plan) addExchange(e memory.Exchange) error {
	p.add(store.Selection{Exchanges: []string{e.ID}})
	session, err := p.store.Session(e.Session)
	if err == nil && overlaps(e.Prompt, session.Title) {
		p.add(store.Selection{Sessions: []string{session.ID}})
	}
	return p.addInjections(memory.InjectionFilter{Session: e.Session}, func(i memory.Injection) bool {
		return overlaps(e.Prompt, i.Prompt)
	})
}

// overlaps reports whether a prompt holds the beginning of a copy, however the
// copy was trimmed.
func overlaps(prompt, copied string) bool {
	const beginning = 40
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	start := squeeze(strings.TrimSuffix(copied, "…"))
	return start != "" && strings.Contains(squeeze(prompt), start[:min(len(start), beginning)])
}

// addSession selects a session with all that came from it alone.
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

// addText selects whatever holds a text, and the copies of those prompts, which
// may be cut off in the middle of it.
func (p *Plan) addText(text string) error {
	holding, err := p.store.Holding(text)
	if err != nil {
		return err
	}
	p.add(holding)
	return p.addExchanges(holding.Exchanges)
}

// addRetellings selects what would go on telling of a selected exchange: progress,
// and the drafts and duplicates that are kept as history.
func (p *Plan) addRetellings() error {
	citing, err := p.store.Citing(p.selected.Exchanges)
	stays := func(exchange string) bool { return !slices.Contains(p.selected.Exchanges, exchange) }
	for _, m := range citing {
		progress := m.Kind == memory.Progress && !m.Pinned && m.Origin != memory.ByUser
		history := m.State == memory.Superseded && !m.Protected() &&
			(slices.Contains(p.selected.Memories, m.SupersededBy) || !slices.ContainsFunc(m.Sources, stays))
		if progress || history {
			p.add(store.Selection{Memories: []string{m.ID}})
		}
	}
	return err
}

// addUses selects the log of each selected memory's or version's use, which names
// the terms that matched.
func (p *Plan) addUses() error {
	ids, err := p.store.MemoriesOfVersions(p.selected.Versions)
	if err != nil {
		return err
	}
	for _, id := range distinct(append(ids, p.selected.Memories...)) {
		if err := p.addInjections(memory.InjectionFilter{Memory: id}, anyInjection); err != nil {
			return err
		}
	}
	return nil
}

func anyInjection(memory.Injection) bool { return true }

func (p *Plan) addInjections(f memory.InjectionFilter, wanted func(memory.Injection) bool) error {
	logged, err := p.store.Injections(f)
	for _, i := range logged {
		if wanted(i) {
			p.add(store.Selection{Injections: []string{i.ID}})
		}
	}
	return err
}

func (p *Plan) add(more store.Selection) {
	s := &p.selected
	s.Memories = append(s.Memories, more.Memories...)
	s.Versions = append(s.Versions, more.Versions...)
	s.Exchanges = append(s.Exchanges, more.Exchanges...)
	s.Injections = append(s.Injections, more.Injections...)
	s.Sessions = append(s.Sessions, more.Sessions...)
}
