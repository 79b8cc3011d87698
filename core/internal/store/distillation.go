package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// Distillation is what is kept about a model's work on one session.
type Distillation struct {
	ID       string         // the session's
	Due      time.Time      // zero when nothing is planned
	Requests int            // grows each time that more work is asked for
	Attempts int            // that failed since the last request or success
	Fault    string         // of the last attempt
	Setup    string         // identifies the model's setup at that attempt, if it failed
	Done     map[string]int // the exchanges that the model has seen, with their sizes then
	Dropped  map[string]int // how many items the checks took out of its answers, by memory.DropReason
}

type distillationRow struct {
	Distillation
	Due           types.DateTime
	Done, Dropped types.JSONMap[int]
}

func (distillationRow) TableName() string { return "distillations" }

func (r distillationRow) record() Distillation {
	d := r.Distillation
	d.Due, d.Done, d.Dropped = r.Due.Time(), r.Done, r.Dropped
	return d
}

func (s *Store) selectDistillations() *dbx.SelectQuery {
	return s.reader().Select().From("distillations").OrderBy("due", "rowid")
}

// Distillation returns a session's distillation, which is blank if none was saved.
func (s *Store) Distillation(session string) (Distillation, error) {
	d, err := selectOne[distillationRow](s.selectDistillations().Where(dbx.HashExp{"id": session}), nil)
	if d.ID = session; d.Done == nil {
		d.Done = map[string]int{}
	}
	if d.Dropped == nil {
		d.Dropped = map[string]int{}
	}
	return d, err
}

// UpdateDistillation changes a session's distillation in one transaction.
func (s *Store) UpdateDistillation(session string, change func(*Distillation)) error {
	return s.Transact(func(tx *Store) error {
		d, err := tx.Distillation(session)
		if err != nil {
			return err
		}
		change(&d)
		return tx.put(session, &distillationRow{d, date(d.Due), d.Done, d.Dropped})
	})
}

// PlannedDistillations returns the first few that have a time, or all for 0.
func (s *Store) PlannedDistillations(limit int) ([]Distillation, error) {
	return selectAll[distillationRow](page(s.selectDistillations().Where(dbx.NewExp("due > ''")), limit, 0))
}

// FailedDistillations returns those whose last attempt failed, except of forgotten sessions.
func (s *Store) FailedDistillations() ([]Distillation, error) {
	failed := dbx.NewExp("fault > '' AND EXISTS (SELECT 1 FROM sessions WHERE sessions.id = distillations.id AND NOT forgotten)")
	return selectAll[distillationRow](s.selectDistillations().Where(failed))
}
