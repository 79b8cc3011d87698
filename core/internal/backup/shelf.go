package backup

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/i18n"
)

// List returns the backups in the backup folders and those written elsewhere,
// the latest first.
func (k *Keeper) List(lang i18n.Lang) []memory.Backup {
	paths := slices.Concat(matching(k.Dir(), "*.zip"), matching(k.defaultDir(), "*.zip"), k.register().Paths)
	slices.Sort(paths)
	backups := []memory.Backup{}
	for _, path := range slices.Compact(paths) {
		if a, err := openArchive(path); err == nil {
			backups = append(backups, a.describe())
			a.Close()
		} else if info, missing := os.Stat(path); missing == nil && strings.HasPrefix(info.Name(), "jiyi-") {
			backups = append(backups, memory.Backup{Path: path, Bytes: info.Size(), Created: info.ModTime(), Problem: lang.Error(err)})
		}
	}
	slices.SortStableFunc(backups, func(a, b memory.Backup) int { return b.Created.Compare(a.Created) })
	return backups
}

// Find returns the listed backup with that path.
func (k *Keeper) Find(lang i18n.Lang, path string) (memory.Backup, error) {
	for _, listed := range k.List(lang) {
		if listed.Path == path {
			return listed, nil
		}
	}
	return memory.Backup{}, memory.Errorf(memory.NotFound, "%s is not among the backups. `jiyi backup --list` shows them.", path)
}

// Delete removes a listed backup.
func (k *Keeper) Delete(path string) error {
	k.busy.Lock()
	defer k.busy.Unlock()
	if _, err := k.Find(i18n.English, path); err != nil {
		return err
	}
	return os.Remove(path)
}

// Add puts an archive from elsewhere among the backups, if it is a sound one.
// Its name is only for messages.
func (k *Keeper) Add(name string, content io.Reader) (added memory.Backup, err error) {
	k.busy.Lock()
	defer k.busy.Unlock()
	dir, err := k.fallbackDir()
	if err != nil {
		return added, err
	}
	err = k.inScratch(func(scratch store.Dir) error {
		received := filepath.Join(string(scratch), "received.zip")
		if err := atomicfile.WriteFrom(received, io.LimitReader(content, MaxBytes), 0o600); err != nil {
			return err
		}
		if _, err := inspect(received, name); err != nil {
			return err
		}
		path, err := k.newPath(dir, "uploaded")
		if err == nil {
			added, err = k.publish(received, path)
		}
		return err
	})
	return added, err
}

// Holding returns the paths of the backups whose store passes a test, and of
// those that cannot be put to it: their folder, if that is out of reach.
func (k *Keeper) Holding(ctx context.Context, test func(*store.Store) bool) []string {
	k.busy.Lock()
	defer k.busy.Unlock()
	paths := []string{}
	if k.Reach() != nil {
		paths = append(paths, k.Dir())
	}
	for _, listed := range k.List(i18n.English) {
		passed := true
		if ctx.Err() == nil {
			_ = k.look(listed.Path, func(s *store.Store) { passed = test(s) })
		}
		if passed {
			paths = append(paths, listed.Path)
		}
	}
	return paths
}

// look opens a copy of an archive's store.
func (k *Keeper) look(path string, see func(*store.Store)) error {
	a, err := openArchive(path)
	if err != nil {
		return err
	}
	defer a.Close()
	return k.inScratch(func(scratch store.Dir) error {
		if err := a.extract(scratch); err != nil {
			return err
		}
		s, err := store.Open(string(scratch))
		if err != nil {
			return err
		}
		see(s)
		return s.Close()
	})
}
