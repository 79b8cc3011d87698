package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// Edit records that a column was changed from one value to another in some rows,
// so that the change can be undone.
type Edit struct {
	Table  string   `json:"table"`
	Key    string   `json:"key"`  // the column that identifies a row
	Rows   []string `json:"rows"` // the keys of the changed rows
	Column string   `json:"column"`
	From   string   `json:"from"`
	To     string   `json:"to"`
}

// Revert undoes an edit. It skips the rows whose value has changed again since.
func (s *Store) Revert(e Edit) error {
	e.From, e.To = e.To, e.From
	return s.applyEdit(e)
}

func (s *Store) applyEdit(e Edit) error {
	rows := dbx.NewExp("CAST([["+e.Key+"]] AS TEXT) IN (SELECT value FROM json_each({:rows}))",
		dbx.Params{"rows": types.JSONArray[string](e.Rows).String()})
	_, err := s.writer().Update(e.Table, dbx.Params{e.Column: e.To}, dbx.And(dbx.HashExp{e.Column: e.From}, rows)).Execute()
	return err
}

// editWhere applies an edit to the rows that match. If there are any, it appends
// the edit, with their keys, to edits.
func (s *Store) editWhere(edits []Edit, e Edit, where dbx.Expression) ([]Edit, error) {
	err := s.reader().Select(e.Key).From(e.Table).Where(dbx.HashExp{e.Column: e.From}).AndWhere(where).Column(&e.Rows)
	if err != nil || len(e.Rows) == 0 {
		return edits, err
	}
	return append(edits, e), s.applyEdit(e)
}

// Reassign moves all of one project's records to another. It updates every table
// that has a project column, so a new table needs no change here. Triggers update
// the search index.
func (s *Store) Reassign(from, to string) (edits []Edit, err error) {
	var tables []struct{ Name, Key string }
	err = s.reader().NewQuery(`SELECT t.name, k.name AS key
		FROM sqlite_schema t, pragma_table_info(t.name) c, pragma_table_info(t.name) k
		WHERE t.type = 'table' AND c.name = 'project' AND k.pk = 1 AND t.name != 'folders' AND t.name NOT GLOB 'index_*'`).All(&tables)
	if err != nil {
		return nil, err
	}
	for _, table := range tables {
		edit := Edit{Table: table.Name, Key: table.Key, Column: "project", From: from, To: to}
		if edits, err = s.editWhere(edits, edit, ofProject(from)); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// ReassignSince moves the records that a project has gained since a time to another project.
func (s *Store) ReassignSince(from, to string, since time.Time) error {
	timeColumns := map[string]string{"sessions": "updated", "exchanges": "created", "memories": "created", "injections": "created"}
	for table, timeColumn := range timeColumns {
		recent := dbx.NewExp(timeColumn+" >= {:since}", dbx.Params{"since": date(since)})
		if _, err := s.writer().Update(table, dbx.Params{"project": to}, dbx.And(ofProject(from), recent)).Execute(); err != nil {
			return err
		}
	}
	return nil
}

// RelocateSessions rewrites the folders in which a project's sessions started.
func (s *Store) RelocateSessions(project string, destination func(folder string) string) (edits []Edit, err error) {
	var sessions []struct{ ID, Folder string }
	if err := s.reader().Select("id", "folder").From("sessions").Where(ofProject(project)).All(&sessions); err != nil {
		return nil, err
	}
	byFolder := map[string][]string{}
	for _, session := range sessions {
		byFolder[session.Folder] = append(byFolder[session.Folder], session.ID)
	}
	for folder, ids := range byFolder {
		edit := Edit{Table: "sessions", Key: "id", Column: "folder", From: folder, To: destination(folder)}
		if edit.To == edit.From {
			continue
		}
		if edits, err = s.editWhere(edits, edit, in("id", ids)); err != nil {
			return nil, err
		}
	}
	return edits, nil
}
