package core

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"jiyi/core/internal/location"
	"jiyi/core/internal/store"
	"jiyi/internal/config"
)

// lockAndOpenStore opens the store that the settings name, unless another core has it.
func (c *Core) lockAndOpenStore() error {
	path, err := c.storagePath()
	if err != nil {
		return err
	}
	if c.storeLock, err = location.Acquire(location.Current(c.home, path)); err != nil {
		return err
	}
	if err := c.openStore(path); err != nil {
		return errors.Join(err, c.storeLock.Release())
	}
	return nil
}

// storagePath returns storage.path. While that is in doubt, the store stays where it
// is, and none is made.
func (c *Core) storagePath() (string, error) {
	settings, err := c.config.Load()
	if err == nil || c.config.Check(config.StorageTable) == nil {
		return settings.Storage.Path, nil
	}
	if last := location.Last(c.home); last.Exists() {
		return string(last), nil
	}
	return "", err
}

// openStore first finishes a restore or a move that was decided, moves the store if
// its path has changed, and backs up one that is about to be migrated.
func (c *Core) openStore(path string) error {
	ctx := context.Background() // each step is safe to kill, and none is worth abandoning
	if err := c.backups.FinishRestore(); err != nil {
		return err
	}
	dir, err := location.MoveIfChanged(ctx, c.home, path)
	if err != nil {
		return err
	}
	if err := c.storeLock.MoveTo(dir); err != nil {
		return err
	}
	if err := c.backups.CreateBeforeMigration(ctx); err != nil {
		return err
	}
	if c.store, err = store.Open(string(dir)); err != nil {
		return err
	}
	if err = location.Save(c.home, dir); err == nil {
		c.database, err = c.statDatabase()
	}
	if err != nil {
		return errors.Join(err, c.store.Close())
	}
	return nil
}

func (c *Core) statDatabase() (fs.FileInfo, error) {
	return os.Stat(store.Dir(c.store.Dir()).Database())
}

// Stale reports whether the core must be closed and opened again, because a
// restore is waiting or its database is no longer the one that the settings name.
func (c *Core) Stale() bool {
	path, err := c.storagePath()
	if c.restored.Load() || err == nil && c.home.Resolve(path) != c.store.Dir() {
		return true
	}
	onDisk, err := c.statDatabase()
	return err != nil || !os.SameFile(onDisk, c.database)
}

// CheckStoragePath returns why a data folder's store could not move to the
// folder that a value of storage.path names. Ask before saving that value.
func CheckStoragePath(dataFolder, value string) error {
	return location.CheckTarget(config.Home(dataFolder), value)
}
