package core

import (
	"slices"
	"strings"
	"sync"

	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// livePrompts holds the latest prompts of attended sessions, which their
// transcripts may not have yet. They are not redacted, and never written down.
type livePrompts struct {
	mu      sync.Mutex
	prompts []memory.InjectRequest
}

func (l *livePrompts) add(req memory.InjectRequest) {
	const maxPrompts = 16
	if !req.Attended || len(req.Prompt) > memory.MaxQueryBytes {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.prompts = append([]memory.InjectRequest{req}, l.prompts[:min(len(l.prompts), maxPrompts-1)]...)
}

// latest returns the prompts, the latest first.
func (l *livePrompts) latest() []memory.InjectRequest {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.prompts
}

// rememberPreference stores a redacted preference, if the user typed its quotation.
func (c *Core) rememberPreference(p memory.Project, m memory.Memory) (memory.Memory, error) {
	m = memory.Memory{
		ID: memory.NewID(), Kind: memory.Preference, Title: m.Title, Body: strings.TrimSpace(m.Body), Quote: strings.TrimSpace(m.Quote),
		Origin: memory.ByClaude, State: memory.Active, Updated: c.store.Now(),
	}
	if err := m.Validate(); err != nil {
		return m, err
	}
	m, err := c.withTypedSources(p, m)
	if err != nil {
		return m, err
	}
	if m, err = c.withLivePrompt(p, m); err != nil {
		return m, err
	}
	if m.Session == "" {
		return memory.Memory{}, memory.Errorf(memory.Invalid, "Not saved: a preference needs a few words that the user typed in this project's recent sessions, and these are not among them. Pasted text, tool output, your own words and a script's prompts do not count. Put the user's exact words in quote, or save it as another kind.")
	}
	candidate, err := c.preferenceCandidate(m)
	if err != nil {
		return m, err
	}
	results, err := distill.Save(c.store, memory.Session{ID: m.Session, Project: p.ID, Attended: true}, []distill.Candidate{candidate})
	if err != nil {
		return m, err
	}
	if results[0].Memory.State != memory.Active {
		return memory.Memory{}, memory.Errorf(memory.Conflict, "Not saved: the user forgot, archived or replaced a memory that says this.")
	}
	return results[0].Memory, nil
}

// withTypedSources gives m, from each recent attended session, the last exchange in
// which the user typed its quotation. The latest such session becomes its own.
func (c *Core) withTypedSources(p memory.Project, m memory.Memory) (memory.Memory, error) {
	const maxSessions, maxAttended, maxExchanges = 200, 10, 200
	sessions, err := c.store.Sessions(p.ID, maxSessions, 0)
	if err != nil {
		return m, err
	}
	sessions = slices.DeleteFunc(sessions, func(s memory.Session) bool { return !s.Attended })
	for _, session := range slices.Backward(sessions[:min(len(sessions), maxAttended)]) {
		exchanges, err := c.store.LatestExchanges(session.ID, maxExchanges)
		if err != nil {
			return m, err
		}
		if i := slices.IndexFunc(exchanges, func(e memory.Exchange) bool { return phrase.UserTyped(e, m.Quote) }); i >= 0 {
			m.Session, m.Sources = session.ID, append(m.Sources, exchanges[i].ID)
		}
	}
	return m, nil
}

// withLivePrompt gives m the session of the latest live prompt that holds its
// quotation. Capture adds the exchange to its sources when it reads that.
func (c *Core) withLivePrompt(p memory.Project, m memory.Memory) (memory.Memory, error) {
	for _, req := range c.prompts.latest() {
		there, _ := c.Project(req.Folder)          // a folder that has gone is no longer this project's
		session, _ := c.store.Session(req.Session) // a new one is not stored yet
		if there.ID != p.ID || session.Forgotten {
			continue
		}
		redactor, err := c.capture.Redactor(req.Session)
		if err != nil {
			return m, err
		}
		prompt := redactor.Text(recall.WithoutBlocks(req.Prompt))
		if redacted := redactor.Memory(m); phrase.UserTyped(memory.Exchange{Prompt: prompt}, redacted.Quote) {
			redacted.Session = req.Session
			return redacted, nil
		}
	}
	return m, nil
}

// preferenceCandidate has m replace what the rules made of the same words, or
// confirm what the user or a model did.
func (c *Core) preferenceCandidate(m memory.Memory) (distill.Candidate, error) {
	candidate := distill.Candidate{Memory: m, Firsthand: true}
	citing, err := c.store.Citing(m.Sources)
	for _, other := range citing {
		switch {
		case other.State != memory.Active || other.Kind != memory.Preference || !capture.SameWords(other, m):
		case other.Origin == memory.ByRules && !other.Protected():
			candidate.Supersedes = append(candidate.Supersedes, other.ID)
			candidate.Sources = union(other.Sources, candidate.Sources)
		default:
			candidate.Confirms = other.ID
		}
	}
	return candidate, err
}
