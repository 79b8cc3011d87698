package store

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"

	"jiyi/core/memory"
)

// migrationPrefix tells jiyi's migrations from PocketBase's. A store's format is
// the list of those that it has had.
const migrationPrefix = "jiyi_"

// registerMigration adds a migration. They run in the order of their names, and
// a released one is never changed.
func registerMigration(name string, up func(core.App) error) {
	core.AppMigrations.Register(up, nil, migrationPrefix+name)
}

// checkFormat refuses a database that is unreadable or from a newer jiyi.
func checkFormat(dir string) error {
	path := filepath.Join(dir, DatabaseFile)
	applied, err := appliedMigrations(path)
	if err != nil {
		return memory.Errorf(memory.Unavailable, "The database %s cannot be read (%w). Restore a backup with `jiyi restore`.", path, err)
	}
	for _, name := range applied {
		known := slices.ContainsFunc(core.AppMigrations.Items(), func(m *core.Migration) bool { return m.File == name })
		if !known {
			return memory.Errorf(memory.Conflict, "The database %s was written by a newer jiyi, and has not been touched. Upgrade jiyi.", path)
		}
	}
	return nil
}

// appliedMigrations returns the format of the database at path, without changing it.
func appliedMigrations(path string) ([]string, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	db, err := dbx.Open("sqlite", dataSource(path, url.Values{"_pragma": {"busy_timeout(10000)", "query_only(ON)"}}))
	if err != nil {
		return nil, err
	}
	defer db.Close()

	// A first start that was cut short leaves a database without this table.
	var tables int
	err = db.Select("count(*)").From("sqlite_schema").Where(dbx.HashExp{"name": core.DefaultMigrationsTable}).Row(&tables)
	if err != nil || tables == 0 {
		return nil, err
	}
	var names []string
	err = db.Select("file").From(core.DefaultMigrationsTable).Column(&names)
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, migrationPrefix) }), err
}
