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
func (d *Dir) List(lang i18n.Lang) []memory.Backup {
	paths := slices.Concat(glob(d.Path(), "*.zip"), glob(d.defaultPath(), "*.zip"), d.registry().Paths)
	slices.Sort(paths)
	backups := []memory.Backup{}
	for _, path := range slices.Compact(paths) {
		a, openErr := openArchive(path)
		if openErr == nil {
			backups = append(backups, a.describe())
			a.Close()
			continue
		}
		// List a broken file with its problem, if its name shows that jiyi wrote it.
		if info, err := os.Stat(path); err == nil && strings.HasPrefix(info.Name(), "jiyi-") {
			backups = append(backups, memory.Backup{Path: path, Bytes: info.Size(), Created: info.ModTime(), Problem: lang.Error(openErr)})
		}
	}
	slices.SortStableFunc(backups, func(a, b memory.Backup) int { return b.Created.Compare(a.Created) })
	return backups
}

// Find returns the listed backup with that path.
func (d *Dir) Find(lang i18n.Lang, path string) (memory.Backup, error) {
	for _, listed := range d.List(lang) {
		if listed.Path == path {
			return listed, nil
		}
	}
	return memory.Backup{}, memory.Errorf(memory.NotFound, "%s is not among the backups. `jiyi backup --list` shows them.", path)
}

// Delete removes a listed backup.
func (d *Dir) Delete(path string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if _, err := d.Find(i18n.English, path); err != nil {
		return err
	}
	return os.Remove(path)
}

// Add verifies an uploaded archive and copies it to the backup folder. The name is
// used only in error messages.
func (d *Dir) Add(name string, content io.Reader) (added memory.Backup, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	dir, err := d.writablePath()
	if err != nil {
		return added, err
	}
	err = d.withScratchDir(func(scratch store.Dir) error {
		received := filepath.Join(string(scratch), "received.zip")
		if err := atomicfile.WriteFrom(received, io.LimitReader(content, MaxBytes), 0o600); err != nil {
			return err
		}
		if _, err := inspect(received, name); err != nil {
			return err
		}
		path, err := d.newPath(dir, "uploaded")
		if err != nil {
			return err
		}
		added, err = d.publish(received, path)
		return err
	})
	return added, err
}

// Matching returns the paths of the backups whose store matches. What cannot be checked
// counts as a match: an unreadable backup, or the backup folder if it is unavailable.
func (d *Dir) Matching(ctx context.Context, matches func(*store.Store) bool) []string {
	d.mu.Lock()
	defer d.mu.Unlock()
	paths := []string{}
	if d.CheckWritable() != nil {
		paths = append(paths, d.Path())
	}
	for _, listed := range d.List(i18n.English) {
		matched := true
		if ctx.Err() == nil {
			_ = d.withArchivedStore(listed.Path, func(s *store.Store) { matched = matches(s) })
		}
		if matched {
			paths = append(paths, listed.Path)
		}
	}
	return paths
}

// withArchivedStore calls use with a temporary copy of an archive's store.
func (d *Dir) withArchivedStore(path string, use func(*store.Store)) error {
	a, err := openArchive(path)
	if err != nil {
		return err
	}
	defer a.Close()
	return d.withScratchDir(func(scratch store.Dir) error {
		if err := a.extract(scratch); err != nil {
			return err
		}
		s, err := store.Open(string(scratch))
		if err != nil {
			return err
		}
		use(s)
		return s.Close()
	})
}
