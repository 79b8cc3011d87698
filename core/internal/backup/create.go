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

// Create writes a verified backup to an absolute path, which may be a folder, or
// to Path if the path is empty. It overwrites no file but an earlier backup.
func (d *Dir) Create(ctx context.Context, path string) (memory.Backup, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if path == "" {
		if err := d.CheckWritable(); err != nil {
			return memory.Backup{}, err
		}
		path = d.Path()
	}
	if !filepath.IsAbs(path) {
		return memory.Backup{}, memory.Errorf(memory.Invalid, "%q is not an absolute path. Give the full path.", path)
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return d.createIn(ctx, path, memory.ManualBackup)
	case err == nil && (info.Size() > 0 || !info.Mode().IsRegular()):
		if _, err := inspect(path, path); err != nil {
			return memory.Backup{}, memory.Errorf(memory.Conflict, "%s exists, and is not a backup that could be replaced. Choose another name.", path)
		}
	}
	return d.createAt(ctx, path, memory.ManualBackup)
}

// CreateBeforeMigration backs up a closed store if opening it would migrate it.
func (d *Dir) CreateBeforeMigration(ctx context.Context) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	format, _ := d.store().Format() // if the store is unreadable, opening it reports that
	if !format.Outdated() {
		return nil
	}
	dir, err := d.writablePath()
	if err == nil {
		err = d.rotate(ctx, dir, memory.UpgradeBackup)
	}
	if err != nil {
		return memory.Errorf(memory.Unavailable, "The store is not upgraded until it has been backed up. %w", err)
	}
	return nil
}

func (d *Dir) createIn(ctx context.Context, dir string, reason memory.BackupReason) (memory.Backup, error) {
	path, err := d.newPath(dir, string(reason))
	if err != nil {
		return memory.Backup{}, err
	}
	return d.createAt(ctx, path, reason)
}

func (d *Dir) createAt(ctx context.Context, path string, reason memory.BackupReason) (backup memory.Backup, err error) {
	err = d.withScratchDir(func(scratch store.Dir) error {
		if err := d.writeContents(ctx, scratch, reason); err != nil {
			return err
		}
		packed, err := scratch.Pack(ctx)
		if err != nil {
			return err
		}
		if err := testRestore(ctx, packed, scratch); err != nil {
			return err
		}
		backup, err = d.publish(packed, path)
		return err
	})
	if err != nil {
		return backup, memory.Errorf(memory.Unavailable, "No backup was written to %s (%w). Check the folder and the free space, or run `jiyi doctor`.", path, err)
	}
	return backup, nil
}

// writeContents writes a copy of the database and the manifest into a folder.
func (d *Dir) writeContents(ctx context.Context, into store.Dir, reason memory.BackupReason) (err error) {
	m := manifest{Layout: layoutVersion, Created: d.Now().UTC(), Reason: reason, Settings: portableSettings(d.settings())}
	// Read the queue before copying the database, so that a job that finishes in between is in one of the two.
	if m.Queue, err = queue.Open(d.home).Pending(); err != nil {
		return err
	}
	if err := d.store().CopyTo(ctx, into); err != nil {
		return err
	}
	if m.Format, err = into.Format(); err != nil {
		return err
	}
	if m.Summary, err = into.Summary(); err != nil {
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

// testRestore extracts and checks an archive in the way that Restore would.
func testRestore(ctx context.Context, path string, scratch store.Dir) error {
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

// publish copies an archive to path, verifies the copy, and adds it to the registry.
func (d *Dir) publish(packed, path string) (memory.Backup, error) {
	if err := copyFile(packed, path); err != nil {
		return memory.Backup{}, err
	}
	backup, err := inspect(path, path)
	if err != nil {
		return backup, errors.Join(err, os.Remove(path))
	}
	return backup, d.addToRegistry(path)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return atomicfile.WriteFrom(to, source, 0o600)
}
