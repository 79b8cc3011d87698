package backup

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/queue"
)

// Create writes a verified backup to an absolute path, which may be a folder,
// or to Dir if the path is empty. Only a backup is ever overwritten.
func (k *Keeper) Create(ctx context.Context, path string) (memory.Backup, error) {
	k.busy.Lock()
	defer k.busy.Unlock()
	if path == "" {
		if err := k.Reach(); err != nil {
			return memory.Backup{}, err
		}
		path = k.Dir()
	}
	if !filepath.IsAbs(path) {
		return memory.Backup{}, memory.Errorf(memory.Invalid, "%q is not an absolute path. Give the whole of it.", path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return k.createIn(ctx, path, memory.ManualBackup)
	case err == nil && (info.Size() > 0 || !info.Mode().IsRegular()):
		if _, err := inspect(path, path); err != nil {
			return memory.Backup{}, memory.Errorf(memory.Conflict, "%s exists, and is not a backup that could be replaced. Choose another name.", path)
		}
	}
	return k.createAt(ctx, path, memory.ManualBackup)
}

// BeforeMigration backs up a closed store if opening it would migrate it.
func (k *Keeper) BeforeMigration(ctx context.Context) error {
	k.busy.Lock()
	defer k.busy.Unlock()
	if format, _ := k.store().Format(); !format.Outdated() { // opening reports a store that cannot be read
		return nil
	}
	dir, err := k.fallbackDir()
	if err == nil {
		err = k.rotate(ctx, dir, memory.UpgradeBackup)
	}
	if err != nil {
		return memory.Errorf(memory.Unavailable, "The store is not upgraded until it has been backed up. %w", err)
	}
	return nil
}

func (k *Keeper) createIn(ctx context.Context, dir string, occasion memory.Occasion) (memory.Backup, error) {
	path, err := k.newPath(dir, string(occasion))
	if err != nil {
		return memory.Backup{}, err
	}
	return k.createAt(ctx, path, occasion)
}

func (k *Keeper) createAt(ctx context.Context, path string, occasion memory.Occasion) (made memory.Backup, err error) {
	err = k.inScratch(func(scratch store.Dir) error {
		if err := k.gather(ctx, scratch, occasion); err != nil {
			return err
		}
		packed, err := scratch.Pack(ctx)
		if err != nil {
			return err
		}
		if err := rehearse(ctx, packed, scratch); err != nil {
			return err
		}
		made, err = k.publish(packed, path)
		return err
	})
	if err != nil {
		return made, memory.Errorf(memory.Unavailable, "No backup was written to %s (%w). Check the folder and the free space, or run `jiyi doctor`.", path, err)
	}
	return made, nil
}

// gather fills a folder with what an archive holds.
func (k *Keeper) gather(ctx context.Context, into store.Dir, occasion memory.Occasion) (err error) {
	m := manifest{Layout: layout, Created: k.Now().UTC(), Occasion: occasion, Settings: portableSettings(k.settings())}
	// The queue comes first: a job that leaves it meanwhile is then in the copy.
	if m.Queue, err = queue.Open(k.home).Pending(); err != nil {
		return err
	}
	if err := k.store().CopyTo(ctx, into); err != nil {
		return err
	}
	if m.Format, err = into.Format(); err != nil {
		return err
	}
	if m.Holdings, err = into.Holdings(); err != nil {
		return err
	}
	return m.write(into)
}

func (m manifest) write(into store.Dir) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(string(into), manifestFile), data, 0o600)
}

// rehearse puts an archive through the checks of a restore.
func rehearse(ctx context.Context, path string, scratch store.Dir) error {
	a, err := openArchive(path)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := scratch.Remove(); err != nil {
		return err
	}
	return a.extractChecked(ctx, scratch)
}

// publish copies an archive to its place, and reads it back from there.
func (k *Keeper) publish(packed, path string) (memory.Backup, error) {
	if err := copyFile(packed, path); err != nil {
		return memory.Backup{}, err
	}
	made, err := inspect(path, path)
	if err != nil {
		return made, errors.Join(err, os.Remove(path))
	}
	return made, k.remember(path)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomicfile.WriteFrom(to, source, 0o600)
}
