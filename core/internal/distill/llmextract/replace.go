package llmextract

import (
	"errors"
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// drafts returns the memories that an answer on the batch replaces: the model's
// own from these exchanges, and the rules' once it has seen all of their sources.
func (b batch) drafts(s *store.Store) ([]memory.Memory, error) {
	job, err := s.Distillation(b.session.ID)
	if err != nil {
		return nil, err
	}
	ofSession, err := s.Exchanges(b.session.ID)
	if err != nil {
		return nil, err
	}
	ids, own := idsOf(b.exchanges), idsOf(ofSession)
	active, err := s.Memories(memory.Filter{Project: b.session.Project, Session: b.session.ID, State: memory.Active})
	return slices.DeleteFunc(active, func(m memory.Memory) bool {
		unseen := func(id string) bool {
			return slices.Contains(own, id) && !slices.Contains(ids, id) && (m.Origin != memory.ByRules || job.Done[id] == 0)
		}
		distilled := m.Origin == memory.ByRules || m.Origin == memory.ByModel && m.SessionCount <= 1
		return !distilled || m.Protected() || m.Kind == memory.Progress || !overlap(m.Sources, ids) || slices.ContainsFunc(m.Sources, unseen)
	}), err
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(id string) bool { return slices.Contains(b, id) })
}

// store puts the findings in the place of the drafts, and marks the exchanges as
// seen. It returns how many memories were written or confirmed.
func (b batch) store(s *store.Store, found findings, provider string) (written int, err error) {
	err = s.Transact(func(tx *store.Store) error {
		session, err := b.stillStored(tx)
		if err != nil {
			return err
		}
		if found, err = b.withoutHandled(tx, found); err != nil {
			return err
		}
		if written, err = b.replaceDrafts(tx, found); err != nil {
			return err
		}
		session.Distiller = provider
		if err := tx.SaveSession(session); err != nil {
			return err
		}
		return tx.UpdateDistillation(session.ID, func(job *store.Distillation) {
			for _, e := range b.exchanges {
				job.Done[e.ID] = sizeOf(e)
			}
			for reason, n := range found.dropped {
				job.Dropped[string(reason)] += n
			}
		})
	})
	return written, err
}

// stillStored returns the session, unless something that the model was shown has
// been erased while it worked: the answer may retell that.
func (b batch) stillStored(tx *store.Store) (memory.Session, error) {
	shown := append(idsOf(b.exchanges), distill.ProgressID(b.session.ID))
	if b.progress == "" {
		shown = shown[:len(b.exchanges)]
	}
	for _, m := range b.known {
		shown = append(shown, m.ID)
	}
	for _, id := range shown {
		if erased, err := tx.Erased(id); erased || err != nil {
			return memory.Session{}, errors.Join(err, llm.StoreFailed)
		}
	}
	return tx.Session(b.session.ID)
}

// withoutHandled drops the model's wording of what the user has already written,
// kept, archived or forgotten from the same exchanges.
func (b batch) withoutHandled(tx *store.Store, found findings) (findings, error) {
	citing, err := tx.Citing(idsOf(b.exchanges))
	handled := slices.DeleteFunc(citing, func(m memory.Memory) bool {
		return m.Kind == memory.Progress || !m.Protected() && m.State != memory.Archived
	})
	found.candidates = slices.DeleteFunc(found.candidates, func(c distill.Candidate) bool {
		isNew := c.Kind != memory.Progress && c.Confirms == "" && len(c.Supersedes) == 0
		if isNew && slices.ContainsFunc(handled, func(m memory.Memory) bool { return retells(c.Memory, m) }) {
			found.dropped[memory.DropHandled]++
			return true
		}
		return false
	})
	return found, err
}

// retells reports whether two memories may be about one thing. Distillers differ
// on what is a fact or a decision, but not on what is a fix.
func retells(a, b memory.Memory) bool {
	return overlap(a.Sources, b.Sources) && (a.Kind == memory.Fix) == (b.Kind == memory.Fix)
}

// replaceDrafts retires the drafts before it keeps the candidates, which would
// otherwise be taken for their repeats.
func (b batch) replaceDrafts(tx *store.Store, found findings) (int, error) {
	drafts, err := b.drafts(tx)
	if err != nil {
		return 0, err
	}
	for i, c := range found.candidates {
		found.candidates[i].ID = memory.NewID()
		if same := slices.IndexFunc(drafts, func(m memory.Memory) bool { return m.Kind == c.Kind && m.Body == c.Body }); same >= 0 {
			found.candidates[i].ID = drafts[same].ID
			drafts = slices.Delete(drafts, same, same+1)
		}
	}
	successors := make([]memory.Memory, len(found.candidates))
	for i, c := range found.candidates {
		successors[i] = c.Memory
	}
	// Where part of the answer was dropped, the model's silence on a draft may be that part.
	drafts = slices.DeleteFunc(drafts, func(m memory.Memory) bool { return len(found.dropped) > 0 && successorOf(m, successors) == "" })
	if err := supersede(tx, drafts, successors); err != nil {
		return 0, err
	}

	results, err := distill.Save(tx, b.session, found.candidates)
	if err != nil {
		return 0, err
	}
	written := 0
	for i, result := range results {
		successors[i].ID = result.Memory.ID // a repeat has become part of another memory
		if reason, dropped := dropReasons[result.Outcome]; dropped {
			found.dropped[reason]++
			continue
		}
		written++
		if err := setFixStatus(tx, result.Memory.ID, found.candidates[i].FixStatus); err != nil {
			return 0, err
		}
	}
	return written, supersede(tx, drafts, successors)
}

var dropReasons = map[distill.Outcome]memory.DropReason{
	distill.Echo: memory.DropEcho, distill.Unwanted: memory.DropHandled, distill.Refused: memory.DropBadLength,
}

// setFixStatus notes that a later session confirmed a fix, or found it wanting.
func setFixStatus(tx *store.Store, id string, status memory.FixStatus) error {
	if status != memory.FixConfirmed && status != memory.FixOpen {
		return nil
	}
	m, err := tx.Memory(id)
	if err != nil || m.Kind != memory.Fix || m.FixStatus == status {
		return err
	}
	m.FixStatus = status
	_, err = tx.SaveMemory(m, memory.ByModel)
	return err
}

func supersede(tx *store.Store, drafts, successors []memory.Memory) error {
	for _, m := range drafts {
		m.State, m.SupersededBy = memory.Superseded, successorOf(m, successors)
		if _, err := tx.SaveMemory(m, memory.ByModel); err != nil {
			return err
		}
	}
	return nil
}

// successorOf returns the id of the memory that retells a draft, one of its kind if it can.
func successorOf(draft memory.Memory, successors []memory.Memory) string {
	id := ""
	for _, m := range successors {
		switch {
		case m.Kind == memory.Progress || !retells(m, draft):
		case m.Kind == draft.Kind:
			return m.ID
		case m.Kind != memory.Preference && draft.Kind != memory.Preference:
			id = m.ID
		}
	}
	return id
}
