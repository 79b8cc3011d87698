package capture

import (
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// noteEmptyRead records when a transcript was read to its end, if it has not yielded a prompt so far.
func (r *reading) noteEmptyRead() error {
	at, err := placeOf(r.store, r.id)
	if err != nil || at.hasYielded() {
		return err
	}
	session, err := r.store.Session(r.id)
	if err != nil {
		return err
	}
	if skip, err := r.reasonToSkip(r.store, session, r.byHand); skip != "" || err != nil {
		return err
	}
	at.EmptyAt = r.store.Now()
	return r.store.Transact(func(tx *store.Store) error { return savePlace(tx, r.id, at) })
}

// restartIfEmpty goes back to the start of a transcript that has yielded no prompt,
// since a later release may know its format.
func (r *reading) restartIfEmpty() error {
	at, err := placeOf(r.store, r.id)
	if err != nil || at.hasYielded() || at.EmptyAt.IsZero() {
		return err
	}
	return r.store.Transact(func(tx *store.Store) error { return savePlace(tx, r.id, place{EmptyAt: at.EmptyAt}) })
}

// hasYielded also counts Last, for a place that was saved before there was Yielded.
func (p place) hasYielded() bool { return p.Yielded || p.Last != "" }

// EmptySessions returns the latest sessions in which a hook saw a prompt, and whose
// transcripts yielded none after that turn, as when the client's format has changed.
// It looks back only as far as the latest session that did yield one.
func EmptySessions(s *store.Store) ([]memory.Session, error) {
	const maxPrompts = 100
	prompts, err := s.Injections(memory.InjectionFilter{Trigger: memory.OnPrompt, Limit: maxPrompts})
	if err != nil {
		return nil, err
	}
	var empty []memory.Session
	counted := map[string]bool{}
	for _, prompt := range prompts {
		if counted[prompt.Session] {
			continue
		}
		at, err := placeOf(s, prompt.Session)
		if err != nil || at.hasYielded() {
			return empty, err
		}
		if !at.EmptyAt.After(prompt.Created) {
			continue
		}
		session, err := s.Session(prompt.Session)
		if err != nil {
			return nil, err
		}
		if turnEnded := session.Updated.After(prompt.Created); turnEnded && !session.Forgotten {
			empty, counted[session.ID] = append(empty, session), true
		}
	}
	return empty, nil
}
