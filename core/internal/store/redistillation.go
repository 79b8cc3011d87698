package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// RedistillOfferTask is the activity that says when a store was upgraded with
// automatic memories of the first release in it. Redistilling clears it.
const RedistillOfferTask = "redistill-offer"

// Redistillation is what it takes to undo one run of `jiyi redistill` in one project. It holds no text.
type Redistillation struct {
	ID, Project string
	Created     time.Time // when the run began, the same for all of its projects
	Sessions    []string
	Before      []MemoryRef // the memories that were active
	Notes       []MemoryRef // the user's own notes that the run found
}

// MemoryRef is a memory at one moment: a version, and what changes without a new one.
type MemoryRef struct {
	ID      string    `json:"id"`
	Version string    `json:"version"`
	Sources []string  `json:"sources,omitempty"`
	Updated time.Time `json:"updated"`
}

type redistillationRow struct {
	Redistillation
	Created       types.DateTime
	Sessions      types.JSONArray[string]
	Before, Notes types.JSONArray[MemoryRef]
}

func (redistillationRow) TableName() string { return "redistillations" }

func (r redistillationRow) record() Redistillation {
	run := r.Redistillation
	run.Created, run.Sessions, run.Before, run.Notes = r.Created.Time(), r.Sessions, r.Before, r.Notes
	return run
}

// SaveRedistillation stores a new one.
func (s *Store) SaveRedistillation(r Redistillation) error {
	return s.put(r.ID, &redistillationRow{r, date(r.Created), r.Sessions, r.Before, r.Notes})
}

// TakeRedistillations removes and returns those of the latest run, or none.
func (s *Store) TakeRedistillations() ([]Redistillation, error) {
	latest := dbx.NewExp("created = (SELECT max(created) FROM redistillations)")
	run, err := selectAll[redistillationRow](s.reader().Select().From("redistillations").Where(latest))
	if err != nil {
		return nil, err
	}
	return run, s.delete("redistillations", latest)
}
