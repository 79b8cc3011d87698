package purge

import (
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// addSession selects a session with its exchanges and injections, the memories that
// have no source in another session, and those that they were merged into.
func (p *Plan) addSession(prefix string) error {
	session, err := p.store.SessionByPrefix(prefix)
	if err != nil {
		return err
	}
	p.sessions = append(p.sessions, session)
	records := store.Selection{Sessions: []string{session.ID}}
	exchanges, err := p.store.Exchanges(session.ID)
	if err != nil {
		return err
	}
	for _, e := range exchanges {
		records.Exchanges = append(records.Exchanges, e.ID)
	}
	logged, err := p.store.Injections(memory.InjectionFilter{Session: session.ID})
	if err != nil {
		return err
	}
	for _, i := range logged {
		records.Injections = append(records.Injections, i.ID)
	}
	p.add(records)
	return p.addMemoriesOf(session.ID)
}

func (p *Plan) addMemoriesOf(session string) error {
	distilled, err := p.store.Memories(memory.Filter{Session: session})
	if err != nil {
		return err
	}
	for _, m := range distilled {
		sources, err := p.store.ExchangesByID(m.Sources)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(sources, func(e memory.Exchange) bool { return e.Session != session }) {
			continue
		}
		p.addMemory(m.ID)
		if err := p.addMergeResults(m); err != nil {
			return err
		}
	}
	return nil
}

// addTitleOf selects the title of an exchange's session if it may be made from that
// exchange, and the progress note that repeats the title.
func (p *Plan) addTitleOf(e memory.Exchange) error {
	session, err := p.store.Session(e.Session)
	if memory.CodeOf(err) == memory.NotFound {
		return nil
	}
	if err != nil || session.Title == "" {
		return err
	}
	first, err := p.store.FirstExchangeID(session.ID)
	// An agent makes a title of the first exchange, in words of its own.
	if err != nil || e.ID != first && !isTitleFrom(session.Title, e) {
		return err
	}
	p.add(store.Selection{Sessions: []string{session.ID}})
	p.titles = append(p.titles, session.Title)
	progress, err := p.store.MemoriesByID([]string{distill.ProgressID(session.ID)})
	for _, m := range progress {
		if m.Title == session.Title && isAutomaticProgress(m) {
			p.addMemory(m.ID)
		}
	}
	return err
}

func isTitleFrom(title string, e memory.Exchange) bool {
	const minSharedTerms = 0.5
	if title == distill.Title([]memory.Exchange{e}) || isCopyOf(title, e.Prompt) {
		return true
	}
	return phrase.TermsOf(title).Within(phrase.TermsOf(e.Prompt+"\n"+e.Answer)) >= minSharedTerms
}

// addLoggedPrompts selects the copies of an exchange's prompt in the injection log.
func (p *Plan) addLoggedPrompts(e memory.Exchange) error {
	logged, err := p.store.Injections(memory.InjectionFilter{Session: e.Session})
	for _, i := range logged {
		if isCopyOf(i.Prompt, e.Prompt) {
			p.add(store.Selection{Injections: []string{i.ID}})
		}
	}
	return err
}

// isCopyOf reports whether a text was copied from a prompt. Copies are shortened, so
// it compares only a long text's beginning. A short text must be the whole prompt.
func isCopyOf(text, prompt string) bool {
	const maxComparedChars = 40
	text, prompt = store.Fold(strings.TrimSuffix(text, "…")), store.Fold(prompt)
	if !IsDistinctive(text) {
		return text != "" && text == prompt
	}
	return strings.Contains(prompt, clip.Runes(text, maxComparedChars))
}
