package distill

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// Save stores the candidates from one session, all or none, and returns a result
// for each. It leaves out echoes, repeats and what the user has forgotten or erased.
// It never rewrites a memory that the user wrote, edited, pinned or reviewed.
func Save(s *store.Store, session memory.Session, candidates []Candidate) ([]Result, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	results := make([]Result, len(candidates))
	err := s.Transact(func(tx *store.Store) error {
		injected, err := injectedInto(tx, session.ID)
		if err != nil {
			return err
		}
		sv := saver{tx: tx, session: session, injected: injected}
		for i, c := range candidates {
			if results[i], err = sv.save(c); err != nil {
				return err
			}
		}
		return nil
	})
	return results, err
}

// injectedInto returns the memories that a session has had in its context.
func injectedInto(s *store.Store, session string) ([]memory.Memory, error) {
	injections, err := s.Injections(memory.InjectionFilter{Session: session})
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, injection := range injections {
		ids = append(ids, injection.MemoryIDs()...)
	}
	return s.MemoriesByID(ids)
}

// saver stores one session's candidates within one transaction.
type saver struct {
	tx       *store.Store
	session  memory.Session
	injected []memory.Memory
}

func (s saver) save(c Candidate) (Result, error) {
	c.Project, c.Session, c.State = s.session.Project, s.session.ID, memory.Active
	if c.Kind == memory.Progress {
		c.ID = ProgressID(s.session.ID)
	}
	if c.Kind == memory.Preference && !s.session.Attended {
		if !c.isNote() {
			return Result{Outcome: Refused}, nil
		}
		c.Kind = memory.Note
	}
	if c.Validate() != nil {
		return Result{Outcome: Refused}, nil //nolint:nilerr // the other candidates are still saved
	}
	erased, err := wasRemoved(s.tx, c)
	if err != nil {
		return Result{}, err
	}
	if erased {
		return Result{Outcome: Unwanted}, nil
	}
	stored, err := FindStored(s.tx, c.ID)
	switch {
	case memory.CodeOf(err) == memory.NotFound:
		return s.add(c)
	case err != nil:
		return Result{}, err
	case stored.State == memory.Forgotten:
		return Result{Outcome: Unwanted, Memory: stored}, nil
	case c.isNote():
		return s.saveNoteAgain(stored, c)
	}
	return s.update(stored, c)
}

// isLiveNote reports whether the candidate is a note that the user is giving now,
// and not one that is read from a transcript.
func (c Candidate) isLiveNote() bool { return c.isNote() && len(c.Sources) == 0 }

// isFromUser reports whether the candidate is what the user said, in anyone's words.
func (c Candidate) isFromUser() bool { return c.Stated || c.Firsthand || c.isNote() }

// add stores a candidate whose id is new, unless it is an echo or a repeat.
func (s saver) add(c Candidate) (Result, error) {
	if i := slices.IndexFunc(s.injected, c.echoes); i >= 0 {
		return Result{Outcome: Echo, Memory: s.injected[i]}, nil
	}
	repeated, found, err := s.findRepeated(c)
	switch {
	case err != nil:
		return Result{}, err
	case found && repeated.State == memory.Forgotten:
		return Result{Outcome: Unwanted, Memory: repeated}, nil
	case found:
		return s.confirm(repeated, c)
	}
	// A model's wording takes the place of the rules' drafts, which are superseded first.
	drafts, err := s.tx.Predecessors(c.Memory)
	if err != nil {
		return Result{}, err
	}
	for _, draft := range drafts {
		c.Keywords = tidy.KeepInheritedKeywords(c.Memory, draft)
	}
	return s.write(Added, c)
}

// write stores a candidate, and retires or holds back the memories that it replaces.
func (s saver) write(outcome Outcome, c Candidate) (Result, error) {
	m, err := s.tx.SaveMemory(c.Memory, c.Origin)
	if err != nil {
		return Result{}, err
	}
	m, err = tidy.SupersedeOlder(s.tx, tidy.Saved{Memory: m, Stated: c.isFromUser(), Supersedes: c.Supersedes})
	if err != nil {
		return Result{}, err
	}
	return Result{Outcome: outcome, Memory: m}, nil
}

// findRepeated returns the memory that a candidate repeats, an active one if there
// is one. A superseded memory does not count, since a decision can be made again.
// For an explicit note, only active ones count.
func (s saver) findRepeated(c Candidate) (repeated memory.Memory, found bool, err error) {
	const maxCompared = 300
	if c.Kind == memory.Progress {
		return repeated, false, nil
	}
	if c.Confirms != "" && !c.isNote() {
		confirmed, err := s.tx.Memory(c.Confirms)
		if err != nil && memory.CodeOf(err) != memory.NotFound {
			return repeated, false, err
		}
		if confirmed.State == memory.Active {
			return confirmed, true, nil
		}
	}
	similar, err := s.tx.MemoriesHolding(c.Project, c.terms().Needle(), maxCompared)
	if err != nil {
		return repeated, false, err
	}
	for _, m := range similar {
		if m.State == memory.Superseded || c.isNote() && m.State != memory.Active {
			continue
		}
		if m.Body != c.Body && !c.Repeats(m) {
			continue
		}
		if m.State == memory.Active {
			return m, true, nil
		}
		repeated, found = m, true
	}
	return repeated, found, nil
}

// saveNoteAgain handles a note that its session has saved before. Reading it from
// the transcript only adds a source, while giving it again puts it back in use.
func (s saver) saveNoteAgain(stored memory.Memory, c Candidate) (Result, error) {
	switch {
	case c.isLiveNote() && !c.Repeats(stored): // the stored one has been edited
		c.ID = memory.NewID()
		return s.add(c)
	case c.isLiveNote() && stored.State != memory.Active:
		c.Memory = stored
		c.Origin, c.State, c.SupersededBy, c.Updated = memory.ByUser, memory.Active, "", s.tx.Now()
		return s.write(Updated, c)
	}
	return s.confirm(stored, c)
}

// update rewrites the automatic memory that has the candidate's id.
func (s saver) update(stored memory.Memory, c Candidate) (Result, error) {
	hasNewSources := !containsAll(stored.Sources, c.Sources)
	if c.Kind == memory.Progress && hasNewSources {
		// Work has gone on since the note was kept in Review, or archived by tidying.
		versions, err := s.tx.Versions(stored.ID)
		if err != nil {
			return Result{}, err
		}
		if !store.AnyBy(versions, memory.ByUser) {
			stored.State, stored.Reviewed = memory.Active, false
		}
	}
	if c.Kind != memory.Progress {
		c.Keywords = tidy.KeepInheritedKeywords(c.Memory, stored)
	}
	if stored.Protected() || stored.State != memory.Active || !hasNewSources && !c.improves(stored) {
		return Result{Outcome: Unchanged, Memory: stored}, nil
	}
	c.Project, c.Session, c.Created = stored.Project, stored.Session, stored.Created
	c.Sources = store.WithSources(stored.Sources, c.Sources)
	return s.write(Updated, c)
}

// improves reports whether the candidate is worth storing over a memory from the
// same exchanges: it differs, and is not the rules' wording of a model's memory.
func (c Candidate) improves(stored memory.Memory) bool {
	if c.Origin == memory.ByRules && stored.Origin != memory.ByRules {
		return false
	}
	sameText := stored.Title == c.Title && stored.Body == c.Body
	return !sameText || !slices.Equal(stored.Keywords, c.Keywords) || !slices.Equal(stored.Files, c.Files)
}

// confirm adds a candidate's sources to a memory that says the same, and moves its
// date forward. An automatic memory that the user gives as a note becomes theirs.
func (s saver) confirm(m memory.Memory, c Candidate) (Result, error) {
	if c.isLiveNote() {
		c.Updated = s.tx.Now()
	} else if containsAll(m.Sources, c.Sources) && (!c.isNote() || m.Protected()) {
		return Result{Outcome: Unchanged, Memory: m}, nil
	}
	if c.isNote() && !m.Protected() {
		m.Origin, m.Reviewed = memory.ByUser, true
	}
	if c.Updated.After(m.Updated) {
		m.Updated = c.Updated
	}
	m.Sources = store.WithSources(m.Sources, c.Sources)
	m, err := s.tx.SaveMemory(m, c.Origin)
	if err != nil {
		return Result{}, err
	}
	if c.isFromUser() {
		if err := tidy.Reaffirm(s.tx, m, c.Memory); err != nil {
			return Result{}, err
		}
	}
	return Result{Outcome: Confirmed, Memory: m}, nil
}

func containsAll(list, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(id string) bool { return !slices.Contains(list, id) })
}
