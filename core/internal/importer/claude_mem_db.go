package importer

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // the driver named "sqlite"
)

// claudeMemDB reads claude-mem's database, whose columns differ from one release to the next.
type claudeMemDB struct{ *sql.DB }

func openClaudeMemDB(path string) (claudeMemDB, error) {
	location := url.URL{Path: filepath.ToSlash(path)}
	db, err := sql.Open("sqlite", "file:"+location.EscapedPath())
	return claudeMemDB{db}, err
}

// record is a row as text, by column. NULL and a column that is missing are both empty.
type record map[string]string

// currentColumnName maps the column names of claude-mem before 9.0 to today's.
func currentColumnName(column string) string {
	return strings.NewReplacer("sdk_session_id", "memory_session_id", "claude_session_id", "content_session_id").Replace(column)
}

func (db claudeMemDB) columns(ctx context.Context, table string) ([]string, error) {
	var names string
	err := db.QueryRowContext(ctx, "SELECT coalesce(group_concat(name, ' '), '') FROM pragma_table_info(?)", table).Scan(&names)
	return strings.Fields(names), err
}

// records yields those of the wanted columns that a table has, in the order of
// its rows. A table that is missing has none.
func (db claudeMemDB) records(ctx context.Context, table string, wanted ...string) iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		if err := db.scan(ctx, table, wanted, func(r record) bool { return yield(r, nil) }); err != nil {
			yield(nil, err)
		}
	}
}

func (db claudeMemDB) scan(ctx context.Context, table string, wanted []string, yield func(record) bool) error {
	columns, err := db.columns(ctx, table)
	if err != nil {
		return err
	}
	columns = slices.DeleteFunc(columns, func(name string) bool { return !slices.Contains(wanted, currentColumnName(name)) })
	if len(columns) == 0 {
		return nil
	}
	var pairs []string
	for _, name := range columns {
		pairs = append(pairs, fmt.Sprintf("'%s', CAST(%q AS TEXT)", currentColumnName(name), name))
	}
	rows, err := db.QueryContext(ctx, fmt.Sprintf("SELECT json_object(%s) FROM %q ORDER BY rowid", strings.Join(pairs, ", "), table))
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var object []byte
		var r record
		if err := rows.Scan(&object); err != nil {
			return err
		}
		if err := json.Unmarshal(object, &r); err != nil {
			return err
		}
		if !yield(r) {
			return nil
		}
	}
	return rows.Err()
}

func (db claudeMemDB) count(ctx context.Context, table string) (n int64) {
	_ = db.QueryRowContext(ctx, fmt.Sprintf("SELECT count(*) FROM %q", table)).Scan(&n) // a missing table has none
	return n
}
