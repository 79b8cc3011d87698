package distill

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// Save stores the candidates from one session, all or none, and returns a
// result for each. It leaves out echoes, repeats and what the user has removed,
// and rewrites nothing that the user has had a hand in.
func Save(s *store.Store, session memory.Session, candidates []Candidate) ([]Result, error) {
	if len(candidates) == 0 {
		return nil, nil
	}
	results := make([]Result, len(candidates))
	err := s.Transact(func(tx *store.Store) error {
		given, err := givenTo(tx, session.ID)
		k := keeper{tx: tx, session: session, given: given}
		for i := 0; err == nil && i < len(candidates); i++ {
			results[i], err = k.keep(candidates[i])
		}
		return err
	})
	return results, err
}

func givenTo(s *store.Store, session string) ([]memory.Memory, error) {
	injections, err := s.Injections(memory.InjectionFilter{Session: session})
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, injection := range injections {
		ids = append(ids, injection.Inherited...)
		for _, item := range injection.Items {
			ids = append(ids, item.Memory)
		}
	}
	return s.MemoriesByID(ids)
}

type keeper struct {
	tx      *store.Store
	session memory.Session
	given   []memory.Memory
}

func (k keeper) keep(c Candidate) (Result, error) {
	c.Project, c.Session, c.State = k.session.Project, k.session.ID, memory.Active
	if c.Kind == memory.Progress {
		c.ID = ProgressID(k.session.ID)
	}
	if c.Kind == memory.Preference && !k.session.Attended {
		if c.Origin != memory.ByUser {
			return Result{Outcome: Refused}, nil
		}
		c.Kind = memory.Note
	}
	if c.Validate() != nil {
		return Result{Outcome: Refused}, nil //nolint:nilerr // the other candidates are still kept
	}
	if erased, err := k.tx.Erased(c.ID); erased || err != nil {
		return Result{Outcome: Unwanted}, err
	}
	stored, err := k.tx.Memory(c.ID)
	if memory.CodeOf(err) == memory.NotFound {
		return k.add(c)
	}
	if err != nil {
		return Result{}, err
	}
	return k.update(stored, c)
}

func (k keeper) add(c Candidate) (Result, error) {
	if i := slices.IndexFunc(k.given, c.echoes); i >= 0 && c.Origin != memory.ByUser {
		return Result{Outcome: Echo, Memory: k.given[i]}, nil
	}
	same, found, err := k.sameAs(c)
	switch {
	case err != nil:
		return Result{}, err
	case !found:
		return k.welcome(c)
	case same.State == memory.Forgotten:
		return Result{Outcome: Unwanted, Memory: same}, nil
	}
	return k.confirm(same, c)
}

// welcome stores a new memory, and retires those that it replaces.
func (k keeper) welcome(c Candidate) (Result, error) {
	result, err := k.save(Added, c.Memory, c.Origin)
	if err != nil {
		return result, err
	}
	if err := tidy.Supersede(k.tx, c.Supersedes, result.Memory); err != nil {
		return result, err
	}
	return result, tidy.Welcome(k.tx, result.Memory)
}

// sameAs finds the memory that a candidate repeats, an active one if it can. What
// was superseded may be decided anew, and so may anything by asking for it.
func (k keeper) sameAs(c Candidate) (same memory.Memory, found bool, err error) {
	if c.Kind == memory.Progress {
		return same, false, nil
	}
	if named, err := k.tx.Memory(c.Confirms); err == nil && named.State == memory.Active {
		return named, true, nil
	}
	const mostCompared = 300
	similar, err := k.tx.MemoriesHolding(c.Project, c.terms().Needle(), mostCompared)
	for _, m := range similar {
		retired := m.State == memory.Superseded || m.State != memory.Active && c.Origin == memory.ByUser
		if retired || m.Body != c.Body && !c.Repeats(m) {
			continue
		}
		if m.State == memory.Active {
			return m, true, nil
		}
		same, found = m, true
	}
	return same, found, err
}

func (k keeper) update(stored memory.Memory, c Candidate) (Result, error) {
	if c.Kind == memory.Progress && stored.State != memory.Forgotten && !holdsAll(stored.Sources, c.Sources) {
		// Work has gone on since it was kept in Review, or archived by tidying.
		versions, err := k.tx.Versions(stored.ID)
		if err != nil {
			return Result{}, err
		}
		if !store.AnyBy(versions, memory.ByUser) {
			stored.State, stored.Reviewed = memory.Active, false
		}
	}
	switch {
	case stored.State == memory.Forgotten:
		return Result{Outcome: Unwanted, Memory: stored}, nil
	case c.Origin == memory.ByUser:
		return k.confirm(stored, c)
	case stored.Protected() || stored.State != memory.Active,
		stored.Origin != c.Origin && c.Origin == memory.ByRules && holdsAll(stored.Sources, c.Sources),
		stored.Title == c.Title && stored.Body == c.Body && slices.Equal(stored.Keywords, c.Keywords) &&
			slices.Equal(stored.Files, c.Files) && holdsAll(stored.Sources, c.Sources):
		return Result{Outcome: Unchanged, Memory: stored}, nil
	}
	c.Project, c.Session, c.Created = stored.Project, stored.Session, stored.Created
	c.Sources = store.WithSources(stored.Sources, c.Sources)
	return k.save(Updated, c.Memory, c.Origin)
}

// confirm adds a candidate's sources to a memory, whose age then counts anew.
func (k keeper) confirm(m memory.Memory, c Candidate) (Result, error) {
	adopted := c.Origin == memory.ByUser && !m.Protected()
	if holdsAll(m.Sources, c.Sources) && !adopted {
		return Result{Outcome: Unchanged, Memory: m}, nil
	}
	if adopted {
		m.Origin, m.Reviewed = memory.ByUser, true
	}
	if c.Updated.After(m.Updated) {
		m.Updated = c.Updated
	}
	m.Sources = store.WithSources(m.Sources, c.Sources)
	return k.save(Confirmed, m, c.Origin)
}

func (k keeper) save(outcome Outcome, m memory.Memory, by memory.Origin) (Result, error) {
	saved, err := k.tx.SaveMemory(m, by)
	return Result{Outcome: outcome, Memory: saved}, err
}

func holdsAll(list, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(id string) bool { return !slices.Contains(list, id) })
}
