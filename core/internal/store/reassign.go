package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"
)

// Edit is one column's change of value in some rows of a table.
type Edit struct {
	Table  string   `json:"table"`
	Key    string   `json:"key"` // the column that Rows are values of
	Rows   []string `json:"rows"`
	Column string   `json:"column"`
	From   string   `json:"from"`
	To     string   `json:"to"`
}

// Revert takes back an edit, in the rows that are still as it left them.
func (s *Store) Revert(e Edit) error {
	e.From, e.To = e.To, e.From
	return s.apply(e)
}

func (s *Store) apply(e Edit) error {
	rows := dbx.NewExp("CAST([["+e.Key+"]] AS TEXT) IN (SELECT value FROM json_each({:rows}))", dbx.Params{"rows": types.JSONArray[string](e.Rows).String()})
	_, err := s.writer().Update(e.Table, dbx.Params{e.Column: e.To}, dbx.And(dbx.HashExp{e.Column: e.From}, rows)).Execute()
	return err
}

// edit makes an edit in the rows that match, and adds it to done if there are any.
func (s *Store) edit(done []Edit, e Edit, where dbx.Expression) ([]Edit, error) {
	err := s.reader().Select(e.Key).From(e.Table).Where(dbx.HashExp{e.Column: e.From}).AndWhere(where).Column(&e.Rows)
	if err != nil || len(e.Rows) == 0 {
		return done, err
	}
	return append(done, e), s.apply(e)
}

// Reassign gives all of one project's records to another. It finds the tables by
// their project column, so that none is ever left out. The search index follows
// by its triggers.
func (s *Store) Reassign(from, to string) (done []Edit, err error) {
	var tables []struct{ Name, Key string }
	err = s.reader().NewQuery(`SELECT t.name, k.name AS key
		FROM sqlite_schema t, pragma_table_info(t.name) c, pragma_table_info(t.name) k
		WHERE t.type = 'table' AND c.name = 'project' AND k.pk = 1 AND t.name != 'folders' AND t.name NOT GLOB 'index_*'`).All(&tables)
	for _, table := range tables {
		if err == nil {
			done, err = s.edit(done, Edit{Table: table.Name, Key: table.Key, Column: "project", From: from, To: to}, ofProject(from))
		}
	}
	return done, err
}

// ReassignSince gives another project what one has gained since a time.
func (s *Store) ReassignSince(from, to string, since time.Time) error {
	for table, born := range map[string]string{"sessions": "updated", "exchanges": "created", "memories": "created", "injections": "created"} {
		recent := dbx.NewExp(born+" >= {:since}", dbx.Params{"since": date(since)})
		if _, err := s.writer().Update(table, dbx.Params{"project": to}, dbx.And(ofProject(from), recent)).Execute(); err != nil {
			return err
		}
	}
	return nil
}

// RelocateSessions rewrites the folders in which a project's sessions started.
func (s *Store) RelocateSessions(project string, destination func(folder string) string) (done []Edit, err error) {
	var sessions []struct{ ID, Folder string }
	if err := s.reader().Select("id", "folder").From("sessions").Where(ofProject(project)).All(&sessions); err != nil {
		return nil, err
	}
	byFolder := map[string][]string{}
	for _, session := range sessions {
		byFolder[session.Folder] = append(byFolder[session.Folder], session.ID)
	}
	for folder, ids := range byFolder {
		if to := destination(folder); to != folder && err == nil {
			done, err = s.edit(done, Edit{Table: "sessions", Key: "id", Column: "folder", From: folder, To: to}, in("id", ids))
		}
	}
	return done, err
}
