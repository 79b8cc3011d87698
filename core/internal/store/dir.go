package store

import (
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Dir is the folder of a store that may be closed, open, or open in another
// process. Its methods migrate nothing, and work on every format.
type Dir string

// Database returns the path of the database.
func (d Dir) Database() string { return filepath.Join(string(d), DatabaseFile) }

// Exists reports whether the folder holds a database.
func (d Dir) Exists() bool {
	info, err := os.Stat(d.Database())
	return err == nil && info.Size() > 0
}

// Files returns the path of the database, followed by those of its journals.
func (d Dir) Files() []string { return withJournals(d.Database()) }

// auxiliaryFile is PocketBase's database of request logs, which stays empty.
const auxiliaryFile = "auxiliary.db"

func (d Dir) auxiliaryFiles() []string { return withJournals(filepath.Join(string(d), auxiliaryFile)) }

func withJournals(path string) []string {
	return []string{path, path + "-wal", path + "-shm", path + "-journal"}
}

// Remove deletes a closed store's files, and nothing else in its folder.
func (d Dir) Remove() error {
	return removeAll(slices.Concat(d.Files(), d.auxiliaryFiles()))
}

// Replace replaces a closed store's database with the one at path, which must be on
// the same disk. If it is interrupted, it must be repeated before the store is opened.
func (d Dir) Replace(path string) error {
	journals := d.Files()[1:]
	if err := removeAll(slices.Concat(journals, d.auxiliaryFiles())); err != nil {
		return err
	}
	return os.Rename(path, d.Database())
}

// Recreate makes the folder anew, empty and private. It is for temporary folders.
func (d Dir) Recreate() error {
	if err := os.RemoveAll(string(d)); err != nil {
		return err
	}
	return os.Mkdir(string(d), 0o700)
}

func removeAll(paths []string) error {
	for _, path := range paths {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	return nil
}

func (d Dir) connect() (*dbx.DB, error) {
	options := url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(10000)", "synchronous(FULL)"}}
	return dbx.Open("sqlite", dataSource(d.Database(), options))
}

// CopyTo writes a consistent snapshot of the database to another folder. It does
// not block writers, and copies no deleted data.
func (d Dir) CopyTo(ctx context.Context, target Dir) error {
	if err := os.WriteFile(target.Database(), nil, 0o600); err != nil {
		return err
	}
	db, err := d.connect()
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.DB().ExecContext(ctx, "VACUUM INTO ?", target.Database())
	return err
}

// Check runs SQLite's integrity check, and returns the first problem.
func (d Dir) Check(ctx context.Context) error {
	db, err := d.connect()
	if err != nil {
		return err
	}
	defer db.Close()
	var result string
	if err := db.DB().QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&result); err != nil {
		return err
	}
	if result != "ok" {
		return errors.New(result)
	}
	return nil
}

// Summary counts the store's records, in all and by project.
func (d Dir) Summary() (memory.StoreSummary, error) {
	summary := memory.StoreSummary{Projects: []memory.ProjectCount{}}
	db, err := d.connect()
	if err != nil {
		return summary, err
	}
	defer db.Close()
	var lastChange types.DateTime
	err = db.NewQuery(`SELECT
		(SELECT count(*) FROM memories WHERE state = 'active'),
		(SELECT count(*) FROM sessions WHERE NOT forgotten),
		(SELECT count(*) FROM exchanges),
		(SELECT coalesce(max(updated), '') FROM memories)`).
		Row(&summary.Memories, &summary.Sessions, &summary.Exchanges, &lastChange)
	if err != nil {
		return summary, err
	}
	summary.LastChange = lastChange.Time()
	err = db.NewQuery(`SELECT id, name, (SELECT count(*) FROM memories WHERE project = projects.id AND state = 'active') AS memories
		FROM projects WHERE id != {:global} ORDER BY memories DESC, name`).
		Bind(dbx.Params{"global": memory.Global}).All(&summary.Projects)
	return summary, err
}

// Format is the list of migrations that have been applied to a store.
type Format []string

// Format returns the store's format, which is empty if it is not jiyi's.
func (d Dir) Format() (Format, error) { return appliedMigrations(d.Database()) }

func currentFormat() Format {
	var format Format
	for _, m := range core.AppMigrations.Items() {
		if strings.HasPrefix(m.File, migrationPrefix) {
			format = append(format, m.File)
		}
	}
	return format
}

func (f Format) hasMigrationsBeyond(other Format) bool {
	return slices.ContainsFunc(f, func(name string) bool { return !slices.Contains(other, name) })
}

// Newer reports whether a later version of jiyi wrote the format.
func (f Format) Newer() bool { return f.hasMigrationsBeyond(currentFormat()) }

// Outdated reports whether Open would migrate a store of this format.
func (f Format) Outdated() bool {
	return len(f) > 0 && !f.Newer() && currentFormat().hasMigrationsBeyond(f)
}
