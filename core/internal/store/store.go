// Package store keeps jiyi's records in PocketBase, and is the only package
// that knows it.
//
// Collections and migrations are PocketBase's. Rows are read and written as
// typed structs through its query builder, and their rowids are not stable.
//
// The store redacts every text that it saves, and reports changes through OnChange,
// so no writer has to do either. A caller redacts only to compare or cut a text
// before saving it, or to remove values that it has seen earlier in a session.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
	_ "github.com/pocketbase/pocketbase/migrations" // PocketBase's own tables
)

// DatabaseFile is the database's name within the store's folder.
const DatabaseFile = "data.db"

// Store is an open database, or one transaction on it. It is safe for
// concurrent use, and reads never wait for a write.
type Store struct {
	app core.App

	// Now is the clock that stamps records.
	Now func() time.Time

	// OnChange, if it is set before the store is used, is called after each commit
	// that leaves a memory or an exchange to be indexed. It must not block.
	OnChange func()
}

// Open opens the store in dir, creating or migrating it as needed. A store of
// a newer format is refused untouched.
func Open(dir string) (*Store, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := checkFormat(dir); err != nil {
		return nil, err
	}
	const readers = 4
	s := &Store{Now: time.Now, app: core.NewBaseApp(core.BaseAppConfig{
		DataDir:          dir,
		DBConnect:        connect,
		DataMaxOpenConns: readers,
		DataMaxIdleConns: readers,
	})}
	if err := s.app.Bootstrap(); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", dir, err), s.Close())
	}
	if err := s.app.RunAppMigrations(); err != nil {
		return nil, errors.Join(fmt.Errorf("migrate %s: %w", dir, err), s.Close())
	}
	return s, nil
}

// connect differs from PocketBase's default in that a commit is on disk when it
// returns, deleted text is overwritten, and the files are private.
func connect(path string) (*dbx.DB, error) {
	// SQLite gives its other files the mode of this one. Only a new file is
	// opened here: closing an old one would drop this process's locks on it.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		file.Close()
	}
	source := dataSource(path, url.Values{"_pragma": {
		"busy_timeout(10000)",
		"journal_mode(WAL)",
		"journal_size_limit(16000000)",
		"synchronous(FULL)",
		"secure_delete(ON)",
		"temp_store(MEMORY)",
		"cache_size(-2000)",
	}})
	return dbx.NewFromDB(sql.OpenDB(cachingConnector{source}), "sqlite"), nil
}

// dataSource names a database as a URI, so that any character may be in its path.
func dataSource(path string, options url.Values) string {
	location := url.URL{Path: filepath.ToSlash(path)}
	return "file:" + location.EscapedPath() + "?" + options.Encode()
}

// Close closes the database.
func (s *Store) Close() error {
	event := &core.TerminateEvent{App: s.app}
	return s.app.OnTerminate().Trigger(event, func(*core.TerminateEvent) error {
		return s.app.ResetBootstrapState()
	})
}

// Dir returns the store's folder.
func (s *Store) Dir() string { return s.app.DataDir() }

// Transact runs fn in one transaction, or in the current one if s is one. There
// is a single writer, so fn must use tx and nothing else.
func (s *Store) Transact(fn func(tx *Store) error) error {
	watched := s.OnChange != nil && !s.app.IsTransactional()
	changed := false
	err := s.app.RunInTransaction(func(app core.App) error {
		tx := *s
		tx.app = app
		if err := fn(&tx); err != nil || !watched {
			return err
		}
		return tx.reader().NewQuery("SELECT EXISTS (SELECT 1 FROM index_backlog)").Row(&changed)
	})
	if err == nil && changed {
		s.OnChange()
	}
	return err
}

func (s *Store) reader() dbx.Builder { return s.app.ConcurrentDB() }

func (s *Store) writer() dbx.Builder { return s.app.NonconcurrentDB() }

// Hourly starts PocketBase's cron, and returns a channel that ticks on the hour
// until the store is closed.
func (s *Store) Hourly() <-chan struct{} {
	ticks := make(chan struct{}, 1)
	cron := s.app.Cron()
	cron.RemoveAll() // PocketBase's own jobs maintain features that are not in use
	cron.MustAdd("hourly", "@hourly", func() {
		select {
		case ticks <- struct{}{}:
		default:
		}
	})
	cron.Start()
	return ticks
}

// MakeReadOnly calls last while holding the write lock. If that succeeds, the store
// refuses writes from then on, so that a restore loses none that was acknowledged.
func (s *Store) MakeReadOnly(last func() error) error {
	return s.Transact(func(tx *Store) error {
		if err := last(); err != nil {
			return err
		}
		_, err := tx.writer().NewQuery("PRAGMA query_only = ON").Execute()
		return err
	})
}
