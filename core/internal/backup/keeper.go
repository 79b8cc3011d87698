// Package backup writes, keeps and restores archives of the whole store.
//
// An archive is a PocketBase backup: a zip file with the database, and beside it
// a manifest with the settings and the queued work. Nothing else in the data
// folder is ever read for it, so no token or key can get in.
package backup

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"jiyi/core/internal/location"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// Keeper looks after a data folder's backups. It works on files, so the store
// may be open or closed. It is safe for concurrent use.
type Keeper struct {
	home   config.Home
	config *config.File

	// Now is the clock that dates backups.
	Now func() time.Time

	// busy is held while an archive is written, unpacked or removed.
	busy sync.Mutex
}

// NewKeeper returns the keeper of a data folder, without touching the disk.
func NewKeeper(home config.Home, file *config.File) *Keeper {
	return &Keeper{home: home, config: file, Now: time.Now}
}

// settings are usable even while the file is broken, which must stop no backup.
func (k *Keeper) settings() config.Config {
	settings, _ := k.config.Load()
	return settings
}

func (k *Keeper) store() store.Dir { return location.Current(k.home, k.settings().Storage.Path) }

// Dir returns the folder that backup.dir names.
func (k *Keeper) Dir() string { return k.home.Resolve(k.settings().Backup.Dir) }

func (k *Keeper) defaultDir() string { return k.home.Resolve(config.Default().Backup.Dir) }

// Reach returns why no backup can be written to Dir, if none can. Only the
// default folder is made: any other may be on a disk that is not mounted.
func (k *Keeper) Reach() error { return k.reach(k.Dir()) }

func (k *Keeper) reach(dir string) (err error) {
	if dir == k.defaultDir() {
		err = os.MkdirAll(dir, 0o700)
	}
	probe, probeErr := os.CreateTemp(dir, ".probe-")
	if probeErr != nil {
		return memory.Errorf(memory.Unavailable, "The backup folder %s cannot be reached (%w). Mount its disk, or choose another with `jiyi config set backup.dir FOLDER`.", dir, cmp.Or(err, cause(probeErr)))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// cause leaves the name of a temporary file out of an error.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// fallbackDir is for a backup that something waits for, and that a missing disk
// must not hold up.
func (k *Keeper) fallbackDir() (string, error) {
	if k.Reach() == nil {
		return k.Dir(), nil
	}
	return k.defaultDir(), k.reach(k.defaultDir())
}

// The folders in which archives are put together, beside the database.
const (
	scratchFolder = ".jiyi-scratch"
	pendingFolder = ".jiyi-restore"
)

// inScratch runs work, which must hold busy, with an empty private folder.
func (k *Keeper) inScratch(work func(scratch store.Dir) error) error {
	scratch := filepath.Join(string(k.store()), scratchFolder)
	if err := cmp.Or(os.RemoveAll(scratch), os.Mkdir(scratch, 0o700)); err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return work(store.Dir(scratch))
}
