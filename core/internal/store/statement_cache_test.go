package store

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

func TestCachedStatementsGiveFreshAnswers(t *testing.T) {
	db := sql.OpenDB(cachingConnector{dataSource(filepath.Join(t.TempDir(), "test.db"), nil)})
	defer db.Close()
	tx, err := db.Begin() // one connection, which can have several queries open
	if err != nil {
		t.Fatal(err)
	}
	defer tx.Rollback() //nolint:errcheck // the database is thrown away
	run := func(statement string, args ...any) {
		t.Helper()
		if _, err := tx.Exec(statement, args...); err != nil {
			t.Fatal(statement, ": ", err)
		}
	}
	var above func(floor int) []int // a number, followed by those above it, by the same query
	above = func(floor int) (found []int) {
		rows, err := tx.Query("SELECT n FROM numbers WHERE n > ? ORDER BY n", floor)
		if err != nil {
			t.Fatal(err)
		}
		defer rows.Close()
		for n := 0; rows.Next() && rows.Scan(&n) == nil; {
			found = append(append(found, n), above(n)...)
		}
		return found
	}
	const insert = "INSERT INTO numbers (n) VALUES (?)"
	for _, columns := range []string{"n UNIQUE", "other, n UNIQUE"} {
		run("CREATE TABLE numbers (" + columns + ")")
		for n := 1; n <= 3; n++ {
			run(insert, n)
			if _, err := tx.Exec(insert, n); err == nil {
				t.Error("a duplicate was accepted")
			}
		}
		if got := above(0); !slices.Equal(got, []int{1, 2, 3, 3, 2, 3, 3}) {
			t.Errorf("with the columns %s, got %v", columns, got)
		}
		run("DROP TABLE numbers")
	}
	for i := range 4 * maxCachedStatements {
		want, got := i%(2*maxCachedStatements), -1
		if err := tx.QueryRow(fmt.Sprint("SELECT ", want)).Scan(&got); err != nil || got != want {
			t.Fatal(got, want, err)
		}
	}
}
