package store

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

type projectRow struct {
	ID, Name, Remote, RootCommit string
	Marked, Sealed, CaptureOff   bool
	Folders                      types.JSONArray[string]
	Created                      types.DateTime
	Overrides                    types.JSONRaw

	decoded memory.Overrides
}

func (projectRow) TableName() string { return "projects" }

// PostScan is called by dbx on each row that it has read.
func (r *projectRow) PostScan() error { return json.Unmarshal(r.Overrides, &r.decoded) }

func (r projectRow) record() memory.Project {
	return memory.Project{
		ID: r.ID, Name: r.Name, Remote: r.Remote, RootCommit: r.RootCommit,
		Marked: r.Marked, Sealed: r.Sealed, CaptureOff: r.CaptureOff,
		Folders: r.Folders, Created: r.Created.Time(), Overrides: r.decoded,
	}
}

func (s *Store) selectProjects() *dbx.SelectQuery {
	const folders = "(SELECT json_group_array(id ORDER BY rowid) FROM folders WHERE project = projects.id) AS folders"
	return s.reader().Select("projects.*", folders).From("projects")
}

func noProject(name string) error {
	return memory.Errorf(memory.NotFound, "jiyi knows no project %s. `jiyi projects` lists them.", name)
}

// Project returns the project with that id, which may be memory.Global.
func (s *Store) Project(id string) (memory.Project, error) {
	return selectOne[projectRow](s.selectProjects().Where(dbx.HashExp{"id": id}), noProject(id))
}

// ProjectAt returns the project that has exactly this folder.
func (s *Store) ProjectAt(folder string) (memory.Project, error) {
	owner := dbx.NewExp("id = (SELECT project FROM folders WHERE id = {:folder})", dbx.Params{"folder": folder})
	return selectOne[projectRow](s.selectProjects().Where(owner), noProject(folder))
}

// Projects returns every project but the global one, by name.
func (s *Store) Projects() ([]memory.Project, error) {
	return selectAll[projectRow](s.selectProjects().Where(dbx.Not(dbx.HashExp{"id": memory.Global})).OrderBy("name", "created"))
}

func (s *Store) projectName(id string) (string, error) {
	var name string
	err := s.reader().Select("name").From("projects").Where(dbx.HashExp{"id": id}).Row(&name)
	if errors.Is(err, sql.ErrNoRows) {
		return "", noProject(id)
	}
	return name, err
}

// SaveProject stores a new or changed project, and returns it as stored. A
// folder that belongs to another project is a Conflict.
func (s *Store) SaveProject(p memory.Project) (memory.Project, error) {
	p.ID = cmp.Or(p.ID, memory.NewID())
	p.Created = stamp(p.Created, s.Now())
	overrides, err := json.Marshal(p.Overrides)
	if err != nil {
		return p, err
	}
	row := &projectRow{
		ID: p.ID, Name: p.Name, Remote: p.Remote, RootCommit: p.RootCommit,
		Marked: p.Marked, Sealed: p.Sealed, CaptureOff: p.CaptureOff,
		Created: date(p.Created), Overrides: overrides,
	}
	return p, s.Transact(func(tx *Store) error {
		if err := tx.put(p.ID, row, "Folders"); err != nil {
			return err
		}
		if err := tx.recordCapturePause(p); err != nil {
			return err
		}
		return tx.setFolders(p)
	})
}

func (s *Store) setFolders(p memory.Project) error {
	if err := s.delete("folders", dbx.HashExp{"project": p.ID}); err != nil {
		return err
	}
	for _, folder := range p.Folders {
		if owner, err := s.ProjectAt(folder); err == nil {
			return memory.Errorf(memory.Conflict, "%s already belongs to the project %s.", folder, owner.Name)
		}
		if _, err := s.writer().Insert("folders", dbx.Params{"id": folder, "project": p.ID}).Execute(); err != nil {
			return err
		}
	}
	return nil
}
