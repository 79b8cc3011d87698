package store

import (
	"strings"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// keptTidyRuns bounds a project's log of tidying.
const keptTidyRuns = 200

// TidyRun is one round of tidying, with what it takes to undo it. It holds no text.
type TidyRun struct {
	ID, Project     string
	Occasion        memory.TidyCause
	Changes         []TidyChange
	Proposed        int
	Created, Undone time.Time
}

// TidyChange is one memory's retirement.
type TidyChange struct {
	Reason  memory.Reason `json:"reason"`
	Memory  string        `json:"memory"`
	Version string        `json:"version"` // that retired it
	Other   string        `json:"other,omitempty"`

	// What a merge gave the other memory: sources, and a later date than it had.
	Sources     []string  `json:"sources,omitempty"`
	DatedBefore time.Time `json:"dated_before,omitzero"`
	DatedAfter  time.Time `json:"dated_after,omitzero"`

	// Of the proposal that the user answered with this change.
	ProposedBy string `json:"proposed_by,omitempty"` // id of the run that made it
	Reversed   bool   `json:"reversed,omitempty"`    // it was to retire Other
	HeldBack   bool   `json:"held_back,omitempty"`
}

type tidyRunRow struct {
	TidyRun
	Changes         types.JSONArray[TidyChange]
	Created, Undone types.DateTime
}

func (tidyRunRow) TableName() string { return "tidy_runs" }

func (r tidyRunRow) record() TidyRun {
	run := r.TidyRun
	run.Changes, run.Created, run.Undone = r.Changes, r.Created.Time(), r.Undone.Time()
	return run
}

// SaveTidyRun stores a new or changed run, and drops the project's oldest.
func (s *Store) SaveTidyRun(run TidyRun) error {
	return s.Transact(func(tx *Store) error {
		if err := tx.put(run.ID, &tidyRunRow{run, run.Changes, date(run.Created), date(run.Undone)}); err != nil {
			return err
		}
		return tx.delete("tidy_runs", dbx.NewExp(
			"id IN (SELECT id FROM tidy_runs WHERE project = {:project} ORDER BY created DESC LIMIT -1 OFFSET {:kept})",
			dbx.Params{"project": run.Project, "kept": keptTidyRuns}))
	})
}

// TidyRuns returns the runs of one project, or of all for "", the latest first.
func (s *Store) TidyRuns(project string, limit int) ([]TidyRun, error) {
	query := s.reader().Select().From("tidy_runs").Where(ofProject(project)).OrderBy("created DESC", "rowid DESC")
	return selectAll[tidyRunRow](page(query, limit, 0))
}

// TidyRunByPrefix returns the one run whose id starts with prefix.
func (s *Store) TidyRunByPrefix(prefix string) (TidyRun, error) {
	notFound := memory.Errorf(memory.NotFound, "No run has the id %q. `jiyi tidy log` lists them.", prefix)
	return selectByPrefix[tidyRunRow](s.reader().Select().From("tidy_runs"), strings.ToLower(prefix), func(r TidyRun) string { return r.ID }, notFound)
}
