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
