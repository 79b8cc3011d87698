package capture

import (
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// recordEmptyRead records when a transcript was read to its end, if it has had no prompt so far.
func (r *sessionReader) recordEmptyRead() error {
	at, err := loadCheckpoint(r.store, r.id)
	if err != nil || at.hadPrompt() {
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
	return r.store.Transact(func(tx *store.Store) error { return saveCheckpoint(tx, r.id, at) })
}

// restartIfEmpty goes back to the start of a transcript that has had no prompt,
// since a later release may know its format.
func (r *sessionReader) restartIfEmpty() error {
	at, err := loadCheckpoint(r.store, r.id)
	if err != nil || at.hadPrompt() || at.EmptyAt.IsZero() {
		return err
	}
	return r.store.Transact(func(tx *store.Store) error { return saveCheckpoint(tx, r.id, checkpoint{EmptyAt: at.EmptyAt}) })
}

// hadPrompt also counts Last, for a checkpoint that was saved before there was HadPrompt.
func (p checkpoint) hadPrompt() bool { return p.HadPrompt || p.Last != "" }

// EmptySessions returns the latest sessions in which a hook saw a prompt, and whose
// transcripts had none after that turn, as when the client's format has changed.
// It looks back only as far as the latest session that did have one.
func EmptySessions(s *store.Store) ([]memory.Session, error) {
	const maxPrompts = 100
	prompts, err := s.LatestPromptsRead(maxPrompts)
	if err != nil {
		return nil, err
	}
	var empty []memory.Session
	counted := map[string]bool{}
	for _, prompt := range prompts {
		if counted[prompt.Session] {
			continue
		}
		at, err := loadCheckpoint(s, prompt.Session)
		if err != nil || at.hadPrompt() {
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
