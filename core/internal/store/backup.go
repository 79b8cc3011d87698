package store

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/pocketbase/pocketbase/core"
)

// Pack has PocketBase back up the folder, and returns the path of that zip file,
// which is inside it. PocketBase takes every file in the folder and blocks
// writers meanwhile, so this is for a folder filled by CopyTo.
func (d Dir) Pack(ctx context.Context) (string, error) {
	const name = "backup.zip"
	copied := &Store{app: core.NewBaseApp(core.BaseAppConfig{DataDir: string(d), DBConnect: connect})}
	defer copied.Close()
	if err := copied.app.Bootstrap(); err != nil {
		return "", err
	}
	copied.app.OnBackupCreate().BindFunc(func(e *core.BackupEvent) error {
		e.Exclude = slices.Concat(e.Exclude, withJournals(DatabaseFile)[1:], withJournals(auxiliaryFile))
		return e.Next()
	})
	return filepath.Join(string(d), core.LocalBackupsDirName, name), copied.app.CreateBackup(ctx, name)
}

// Hourly starts PocketBase's cron, and returns a channel that ticks on the hour
// until the store is closed.
func (s *Store) Hourly() <-chan struct{} {
	ticks := make(chan struct{}, 1)
	cron := s.app.Cron()
	cron.RemoveAll() // PocketBase's own jobs tend features that are not in use
	cron.MustAdd("hourly", "@hourly", func() {
		select {
		case ticks <- struct{}{}:
		default:
		}
	})
	cron.Start()
	return ticks
}

// Retire runs last while no one can write. If that succeeds the store refuses
// writes from then on, so that none is acknowledged and then lost with it.
func (s *Store) Retire(last func() error) error {
	return s.Transact(func(tx *Store) error {
		if err := last(); err != nil {
			return err
		}
		_, err := tx.writer().NewQuery("PRAGMA query_only = ON").Execute()
		return err
	})
}
