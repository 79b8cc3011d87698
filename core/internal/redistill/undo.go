package redistill

import (
	"slices"
	"time"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Undo takes back the latest run that changed anything, with what the model has
// since made of the same exchanges. What the user or a later session has changed stays.
func Undo(s *store.Store) (report memory.RedistillReport, err error) {
	err = s.Transact(func(tx *store.Store) error {
		for found := false; report.Added+report.Retired == 0; found = true {
			projects, err := tx.TakeRedistillations()
			if err != nil {
				return err
			}
			if len(projects) == 0 && !found {
				return memory.Errorf(memory.NotFound, "There is nothing to undo: `jiyi redistill` has not run, or has been undone already.")
			}
			if len(projects) == 0 {
				return nil
			}
			report.Sessions = nil
			for _, run := range projects {
				if err := undoProject(tx, run, &report); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return report, err
}

type undoer struct {
	tx     *store.Store
	run    store.Redistillation
	before map[string]bool
	added  map[string]memory.Memory // the active memories that the run brought
}

func undoProject(tx *store.Store, run store.Redistillation, report *memory.RedistillReport) error {
	u := undoer{tx: tx, run: run, before: map[string]bool{}, added: map[string]memory.Memory{}}
	for _, ref := range run.Before {
		u.before[ref.ID] = true
	}
	for _, session := range run.Sessions {
		if err := u.findAdded(session); err != nil {
			return err
		}
		if err := tx.UpdateDistillation(session, func(job *store.Distillation) { job.Due = time.Time{} }); err != nil {
			return err
		}
	}
	for _, ref := range run.Before {
		if err := u.restore(ref, report); err != nil {
			return err
		}
	}
	for _, m := range u.added {
		if err := distill.Withdraw(tx, m, memory.ByRedistill); err != nil {
			return err
		}
	}
	report.Sessions = append(report.Sessions, run.Sessions...)
	report.Retired += len(u.added)
	return tx.ClearFailure(Task, run.Project)
}

// findAdded notes a session's memories that are new since the run, and owe nothing to later exchanges.
func (u undoer) findAdded(session string) error {
	active, err := u.tx.Memories(memory.Filter{Session: session, State: memory.Active})
	if err != nil {
		return err
	}
	for _, m := range active {
		versions, err := u.tx.Versions(m.ID)
		if err != nil {
			return err
		}
		later, err := u.citesLater(m)
		if err != nil {
			return err
		}
		note := slices.ContainsFunc(u.run.Notes, func(ref store.MemoryRef) bool { return ref.Version == m.Version })
		if !u.before[m.ID] && !later && (note || !m.Protected() && allAutomatic(versions)) {
			u.added[m.ID] = m
		}
	}
	return nil
}

// citesLater reports whether one of a memory's sources is from after the run.
func (u undoer) citesLater(m memory.Memory) (bool, error) {
	sources, err := u.tx.ExchangesByID(m.Sources)
	return slices.ContainsFunc(sources, func(e memory.Exchange) bool { return e.Created.After(u.run.Created) }), err
}

// restore puts a memory back as it was before the run, unless it or its successor has been changed by more than that.
func (u undoer) restore(ref store.MemoryRef, report *memory.RedistillReport) error {
	m, versions, err := load(u.tx, ref.ID)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(versions, func(v memory.Version) bool { return v.ID == ref.Version })
	if i <= 0 || m.Protected() || !allAutomatic(versions[:i]) || store.AnyBy(versions[:i], memory.ByRewind) {
		return nil
	}
	if later, err := u.citesLater(m); later || err != nil {
		return err
	}
	if stays, err := u.successorStays(m); stays || err != nil {
		return err
	}
	restored := m.WithTextOf(versions[i].Memory)
	restored.State, restored.SupersededBy, restored.Origin = memory.Active, "", versions[i].Memory.Origin
	restored.Sources, restored.Updated = ref.Sources, ref.Updated
	switch {
	case m.State != memory.Active:
		report.Added++
	case m.Text() != restored.Text():
		report.Added, report.Retired = report.Added+1, report.Retired+1
	}
	_, err = u.tx.SaveMemory(restored, memory.ByRedistill)
	return err
}

// successorStays reports whether what has taken a memory's place outlasts the undoing:
// the user has kept, forgotten or erased it, or it is from a later exchange.
func (u undoer) successorStays(m memory.Memory) (bool, error) {
	for seen := map[string]bool{}; m.SupersededBy != "" && !seen[m.ID]; {
		seen[m.ID] = true
		next, versions, err := load(u.tx, m.SupersededBy)
		if _, added := u.added[next.ID]; added || err != nil {
			return false, err
		}
		if u.before[next.ID] && next.State == memory.Active {
			return false, nil // the two were active side by side
		}
		if next.ID == "" || next.State == memory.Active || next.Protected() || !allAutomatic(versions) {
			return true, nil
		}
		m = next
	}
	return false, nil
}
