// Package backup creates, lists and restores backups of the whole store.
//
// A backup is a PocketBase archive: a zip file with the database, plus a manifest
// with the settings and the queued jobs. Nothing else in the data folder is read
// for it, so no token or key can get in.
package backup

import (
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

// Dir is the backup folder of one data folder. It works on files, so the store
// may be open or closed. It is safe for concurrent use.
type Dir struct {
	home   config.Home
	config *config.File

	// Now is the clock that dates backups.
	Now func() time.Time

	// mu is held while an archive is written, unpacked or removed.
	mu sync.Mutex
}

// Open returns a data folder's backup folder, without touching the disk.
func Open(home config.Home, file *config.File) *Dir {
	return &Dir{home: home, config: file, Now: time.Now}
}

// settings ignores errors in the config file, which must not prevent a backup.
func (d *Dir) settings() config.Config {
	settings, _ := d.config.Load()
	return settings
}

func (d *Dir) store() store.Dir { return location.Current(d.home, d.settings().Storage.Path) }

// Path returns the folder that the setting backup.dir names.
func (d *Dir) Path() string { return d.home.Resolve(d.settings().Backup.Dir) }

func (d *Dir) defaultPath() string { return d.home.Resolve(config.Default().Backup.Dir) }

// CheckWritable returns an error if no backup can be written to Path. It creates
// only the default folder, since any other may be on a disk that is not mounted.
func (d *Dir) CheckWritable() error { return d.checkWritable(d.Path()) }

func (d *Dir) checkWritable(dir string) error {
	unreachable := func(cause error) error {
		return memory.Errorf(memory.Unavailable, "The backup folder %s cannot be reached (%w). Mount its disk, or choose another with `jiyi config set backup.dir FOLDER`.", dir, cause)
	}
	if dir == d.defaultPath() {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return unreachable(err)
		}
	}
	probe, err := os.CreateTemp(dir, ".probe-")
	if err != nil {
		return unreachable(withoutPath(err))
	}
	probe.Close()
	return os.Remove(probe.Name())
}

// withoutPath strips the file name from an error about a temporary file.
func withoutPath(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	return err
}

// writablePath returns Path, or the default folder if Path is not writable. It is
// for backups that must not fail because a disk is not mounted.
func (d *Dir) writablePath() (string, error) {
	if d.CheckWritable() == nil {
		return d.Path(), nil
	}
	return d.defaultPath(), d.checkWritable(d.defaultPath())
}

// scratchFolder, inside the store's folder, is where archives are packed and unpacked.
const scratchFolder = ".jiyi-scratch"

// withScratchDir runs work with an empty private folder. The caller must hold mu.
func (d *Dir) withScratchDir(work func(scratch store.Dir) error) error {
	scratch := d.subfolder(scratchFolder)
	if err := scratch.Recreate(); err != nil {
		return err
	}
	defer os.RemoveAll(string(scratch))
	return work(scratch)
}

// subfolder returns a folder inside the store's, and so on the same disk.
func (d *Dir) subfolder(name string) store.Dir {
	return store.Dir(filepath.Join(string(d.store()), name))
}
