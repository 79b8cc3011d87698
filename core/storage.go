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

// openStore opens the store that the settings name. First it finishes a restore
// or a move that was decided, moves the store if storage.path has changed, and
// backs up one that is about to be migrated.
func (c *Core) openStore() error {
	ctx := context.Background() // each step is safe to kill, and none is worth abandoning
	if err := c.backups.FinishRestore(); err != nil {
		return err
	}
	settings, err := c.config.Load()
	if err != nil {
		return err
	}
	dir, err := location.MoveIfChanged(ctx, c.home, settings.Storage.Path)
	if err != nil {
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
	settings, err := c.config.Load()
	if c.restored.Load() || err == nil && c.home.Resolve(settings.Storage.Path) != c.store.Dir() {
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
