package core

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// openStore opens the store that the settings name. Only the default folder is
// made when it is missing: any other may be on a disk that is not mounted.
func openStore(home config.Home, settings config.Config) (*store.Store, error) {
	dir := home.Resolve(settings.Storage.Path)
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) && dir != home.Resolve(config.Default().Storage.Path) {
		return nil, memory.Errorf(memory.Unavailable, "The folder %s, which storage.path names, is missing. Mount its disk, or correct the setting.", dir)
	}
	return store.Open(dir)
}

func statDatabase(s *store.Store) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(s.Dir(), store.DatabaseFile))
}

// Stale reports whether the core must be closed and opened again, because its
// database is no longer the one that the settings name.
func (c *Core) Stale() bool {
	settings, err := c.config.Load()
	if err == nil && c.home.Resolve(settings.Storage.Path) != c.store.Dir() {
		return true
	}
	onDisk, err := statDatabase(c.store)
	return err != nil || !os.SameFile(onDisk, c.database)
}
