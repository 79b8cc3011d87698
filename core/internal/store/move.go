package store

import (
	"cmp"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// maxMoves is how many moves are kept in the log, and so can be undone.
const maxMoves = 100

// Move is a logged move, with the data to undo it: ids and paths, but no memory's text.
type Move struct {
	memory.Move
	Before []memory.Project // the projects that it changed or merged, as they were
	After  []memory.Project // those of them that still exist, as it left them
	Edits  []Edit
}

type moveRow struct {
	memory.Move
	Created       types.DateTime
	Projects      types.JSONArray[memory.ProjectMove]
	Before, After types.JSONArray[memory.Project]
	Edits         types.JSONArray[Edit]
}

func (moveRow) TableName() string { return "moves" }

func (r moveRow) record() Move {
	m := Move{r.Move, r.Before, r.After, r.Edits}
	m.Created, m.Projects = r.Created.Time(), r.Projects
	return m
}

// SaveMove logs a new or changed move, and returns it as stored.
func (s *Store) SaveMove(m Move) (memory.Move, error) {
	m.ID = cmp.Or(m.ID, memory.NewID())
	m.Created = stamp(m.Created, s.Now())
	if err := s.put(m.ID, &moveRow{m.Move, date(m.Created), m.Projects, m.Before, m.After, m.Edits}); err != nil {
		return m.Move, err
	}
	oldest := dbx.NewExp("id IN (SELECT id FROM moves ORDER BY rowid DESC LIMIT -1 OFFSET {:max})", dbx.Params{"max": maxMoves})
	return m.Move, s.delete("moves", oldest)
}

// Moves returns the logged moves, the latest first.
func (s *Store) Moves() ([]memory.Move, error) {
	query := s.reader().Select("id", "created", "automatic", "undone", "projects").From("moves")
	logged, err := selectAll[moveRow](query.OrderBy("rowid DESC"))
	moves := make([]memory.Move, len(logged))
	for i, m := range logged {
		moves[i] = m.Move
	}
	return moves, err
}

// MoveToUndo returns the latest move that is not undone and whose id starts with prefix.
func (s *Store) MoveToUndo(prefix string) (Move, error) {
	query := s.reader().Select().From("moves").Where(idStarts(prefix)).AndWhere(dbx.HashExp{"undone": false})
	notFound := memory.Errorf(memory.NotFound, "There is no such move to undo. `jiyi move --history` lists them.")
	return selectOne[moveRow](query.OrderBy("rowid DESC"), notFound)
}

// ReplaceProjects removes some projects and stores others, which may take over
// their ids and folders. The records that belong to them are left as they are.
func (s *Store) ReplaceProjects(old, replacements []memory.Project) error {
	for _, p := range old {
		if err := s.delete("folders", ofProject(p.ID)); err != nil {
			return err
		}
		if err := s.delete("projects", dbx.HashExp{"id": p.ID}); err != nil {
			return err
		}
	}
	for _, p := range replacements {
		if _, err := s.SaveProject(p); err != nil {
			return err
		}
	}
	return nil
}
