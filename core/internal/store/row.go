package store

import (
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// A row is a record in the shape of its table. It embeds the plain type, and
// shadows the fields that are stored in another form.
type row[Record any] interface {
	record() Record
}

// selectAll returns the records that a query finds, never nil.
func selectAll[Row row[Record], Record any](query *dbx.SelectQuery) ([]Record, error) {
	var rows []Row
	if err := query.All(&rows); err != nil {
		return nil, err
	}
	records := make([]Record, len(rows))
	for i, r := range rows {
		records[i] = r.record()
	}
	return records, nil
}

// selectOne returns the first record that a query finds, or else notFound.
func selectOne[Row row[Record], Record any](query *dbx.SelectQuery, notFound error) (Record, error) {
	var r Row
	err := query.Limit(1).One(&r)
	if errors.Is(err, sql.ErrNoRows) {
		err = notFound
	}
	return r.record(), err
}

// selectByPrefix returns the record whose id is prefix, or else the only one whose
// id starts with it.
func selectByPrefix[Row row[Record], Record any](query *dbx.SelectQuery, prefix string, idOf func(Record) string, notFound error) (none Record, err error) {
	found, err := selectAll[Row](query.AndWhere(idStarts(prefix)).OrderBy("id").Limit(2))
	switch {
	case err != nil:
		return none, err
	case len(found) == 0 || prefix == "":
		return none, notFound
	case len(found) > 1 && idOf(found[0]) != prefix:
		return none, memory.Errorf(memory.Invalid, "More than one id starts with %q. Give more of the id.", prefix)
	}
	return found[0], nil
}

// put inserts or updates the row with that id, leaving out the fields named.
func (s *Store) put(id string, row dbx.TableModel, without ...string) error {
	return s.Transact(func(tx *Store) error {
		stored, err := tx.count(row.TableName(), dbx.HashExp{"id": id})
		if err != nil {
			return err
		}
		query := tx.writer().Model(row).Exclude(without...)
		if stored > 0 {
			return query.Update()
		}
		return query.Insert()
	})
}

func (s *Store) count(table string, where dbx.Expression) (int, error) {
	var n int
	err := s.reader().Select("count(*)").From(table).Where(where).Row(&n)
	return n, err
}

func (s *Store) delete(table string, where dbx.Expression) error {
	_, err := s.writer().Delete(table, where).Execute()
	return err
}

// in matches a column against a list of any length.
func in(column string, values []string) dbx.Expression {
	name := "in_" + strings.ReplaceAll(column, ".", "_")
	return dbx.NewExp(column+" IN (SELECT value FROM json_each({:"+name+"}))",
		dbx.Params{name: types.JSONArray[string](values).String()})
}

// idStarts matches ids that start with prefix, through their index.
func idStarts(prefix string) dbx.Expression {
	return dbx.Between("id", prefix, prefix+"\U0010FFFF")
}

// page limits a query, where a limit of zero means all.
func page(query *dbx.SelectQuery, limit, offset int) *dbx.SelectQuery {
	if limit > 0 {
		query = query.Limit(int64(limit))
	}
	return query.Offset(int64(offset))
}

func date(t time.Time) types.DateTime {
	d, _ := types.ParseDateTime(t) // cannot fail for a time.Time
	return d
}

// list returns a stored list, with nil for an empty one.
func list(stored types.JSONArray[string]) []string {
	if len(stored) == 0 {
		return nil
	}
	return stored
}

// stamp returns t, or fallback if t is unset, as it would be read back.
func stamp(t, fallback time.Time) time.Time {
	if t.IsZero() {
		t = fallback
	}
	return t.UTC().Truncate(time.Millisecond)
}

// ofProject matches the rows of one project, or of all for "".
func ofProject(project string) dbx.Expression {
	if project == "" {
		return dbx.NewExp("TRUE")
	}
	return dbx.HashExp{"project": project}
}

func (s *Store) ids(table string, where dbx.Expression) ([]string, error) {
	var ids []string
	err := s.reader().Select("id").From(table).Where(where).Column(&ids)
	return ids, err
}
