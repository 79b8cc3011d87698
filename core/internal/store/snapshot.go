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

// Files returns the paths that the database may use, its own first.
func (d Dir) Files() []string { return withJournals(d.Database()) }

// auxiliaryFile is PocketBase's database of request logs, which stays empty.
const auxiliaryFile = "auxiliary.db"

func withJournals(path string) []string {
	return []string{path, path + "-wal", path + "-shm", path + "-journal"}
}

// Remove deletes a closed store's files, and nothing else in its folder.
func (d Dir) Remove() error {
	return removeAll(slices.Concat(d.Files(), withJournals(filepath.Join(string(d), auxiliaryFile))))
}

// Replace puts the database at path, on the same disk, in the place of a closed
// store's. If it is cut short, it must be repeated before the store is opened.
func (d Dir) Replace(path string) error {
	if err := removeAll(slices.Concat(d.Files()[1:], withJournals(filepath.Join(string(d), auxiliaryFile)))); err != nil {
		return err
	}
	return os.Rename(path, d.Database())
}

func removeAll(paths []string) error {
	var errs []error
	for _, path := range paths {
		errs = append(errs, os.RemoveAll(path))
	}
	return errors.Join(errs...)
}

func (d Dir) connect() (*dbx.DB, error) {
	return dbx.Open("sqlite", dataSource(d.Database(), url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(10000)", "synchronous(FULL)"}}))
}

// CopyTo writes the database, as it is at one moment, to a new store's folder.
// Writers do not wait for it, and nothing that was deleted is copied.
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

// Check reads the whole database, and returns the first fault in it.
func (d Dir) Check(ctx context.Context) error {
	db, err := d.connect()
	if err != nil {
		return err
	}
	defer db.Close()
	var verdict string
	if err := db.DB().QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return errors.New(verdict)
}

// Holdings sums up the store.
func (d Dir) Holdings() (memory.Holdings, error) {
	held := memory.Holdings{Projects: []memory.ProjectHolding{}}
	db, err := d.connect()
	if err != nil {
		return held, err
	}
	defer db.Close()
	var lastChange types.DateTime
	err = db.NewQuery(`SELECT
		(SELECT count(*) FROM memories WHERE state = 'active'), (SELECT count(*) FROM sessions WHERE NOT forgotten),
		(SELECT count(*) FROM exchanges), (SELECT coalesce(max(updated), '') FROM memories)`).
		Row(&held.Memories, &held.Sessions, &held.Exchanges, &lastChange)
	if err != nil {
		return held, err
	}
	held.LastChange = lastChange.Time()
	err = db.NewQuery(`SELECT id, name, (SELECT count(*) FROM memories WHERE project = projects.id AND state = 'active') AS memories
		FROM projects WHERE id != {:global} ORDER BY memories DESC, name`).Bind(dbx.Params{"global": memory.Global}).All(&held.Projects)
	return held, err
}

// Format is the list of the migrations that a store has had.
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

func (f Format) exceeds(other Format) bool {
	return slices.ContainsFunc(f, func(name string) bool { return !slices.Contains(other, name) })
}

// Newer reports whether a later jiyi wrote the format.
func (f Format) Newer() bool { return f.exceeds(currentFormat()) }

// Outdated reports whether Open would migrate a store of this format.
func (f Format) Outdated() bool { return len(f) > 0 && !f.Newer() && currentFormat().exceeds(f) }
