package core

import (
	"context"
	"io"

	"jiyi/core/internal/backup"
	"jiyi/core/internal/location"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// Backup writes a verified archive of the whole store to an absolute path, which
// may be a folder, or to backup.dir if the path is empty.
func (c *Core) Backup(ctx context.Context, path string) (memory.Backup, error) {
	if err := c.injections.Flush(); err != nil {
		c.log.Error("write the injection log", "error", err) // no reason to go without a backup
	}
	return c.backups.Create(ctx, path)
}

// Backups returns the backups in backup.dir and those that this data folder has
// written elsewhere, the latest first.
func (c *Core) Backups(ctx context.Context) []memory.Backup { return c.backups.List(i18n.Of(ctx)) }

// FindBackup returns the listed backup with that path.
func (c *Core) FindBackup(ctx context.Context, path string) (memory.Backup, error) {
	return c.backups.Find(i18n.Of(ctx), path)
}

// AddBackup verifies an archive from elsewhere, and adds it to the listed backups.
func (c *Core) AddBackup(name string, content io.Reader) (memory.Backup, error) {
	return c.backups.Add(name, content)
}

// DeleteBackup removes one of the Backups.
func (c *Core) DeleteBackup(path string) error { return c.backups.Delete(path) }

// PreviewRestore verifies an archive, and compares it with the store.
func (c *Core) PreviewRestore(path string) (memory.RestorePreview, error) {
	return c.backups.Preview(path)
}

// Restore replaces the store with an archive's, after a safety backup. Once it
// has succeeded the core refuses writes and is Stale, and the next one opens
// the restored store.
func (c *Core) Restore(ctx context.Context, path string) (memory.RestorePreview, error) {
	restoration, err := c.backups.Restore(ctx, path, c.store.MakeReadOnly)
	if c.backups.RestorePending() {
		c.restored.Store(true)
	}
	return restoration, err
}

// PreviewRestore is Core.PreviewRestore for any data folder, open or not.
func PreviewRestore(dataFolder, path string) (memory.RestorePreview, error) {
	return openBackups(dataFolder).Preview(path)
}

// Restore is Core.Restore for a data folder that no one has open, perhaps
// because its database or its config file is broken.
func Restore(ctx context.Context, dataFolder, path string) (memory.RestorePreview, error) {
	home := config.Home(dataFolder)
	if err := location.FinishMove(home); err != nil {
		return memory.RestorePreview{}, err
	}
	settings, _ := config.Open(home).Load() // the restore replaces a broken file
	lock, err := location.Acquire(location.Current(home, settings.Storage.Path))
	if err != nil {
		return memory.RestorePreview{}, err
	}
	defer lock.Release() //nolint:errcheck // exiting releases it too
	backups := openBackups(dataFolder)
	if err := backups.FinishRestore(); err != nil {
		return memory.RestorePreview{}, err
	}
	restoration, err := backups.Restore(ctx, path, func(commit func() error) error { return commit() })
	if err != nil {
		return restoration, err
	}
	return restoration, backups.FinishRestore()
}

func openBackups(dataFolder string) *backup.Dir {
	home := config.Home(dataFolder)
	return backup.Open(home, config.Open(home))
}

func (c *Core) backUpDaily(ctx context.Context) { c.backups.RunDaily(ctx, c.store, c.log) }
