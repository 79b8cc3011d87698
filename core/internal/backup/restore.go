package backup

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/location"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/queue"
)

// A restore is unpacked in stagingFolder, and committed by renaming that to
// pendingFolder. After a crash, the old store is used unless that rename was made.
const (
	stagingFolder = ".jiyi-staging"
	pendingFolder = ".jiyi-restore"
)

// Preview verifies an archive and compares it with the current store. It writes
// nothing, so the caller need not hold the data folder's lock.
func (d *Dir) Preview(path string) (memory.RestorePreview, error) {
	a, err := openArchive(path)
	if err != nil {
		return memory.RestorePreview{}, err
	}
	defer a.Close()
	return d.preview(a), a.verify()
}

func (d *Dir) preview(a *archive) memory.RestorePreview {
	r := memory.RestorePreview{Backup: a.describe(), Settings: settingChanges(d.settings(), a.Settings), Queued: len(a.Queue)}
	if current := d.store(); current.Exists() {
		var err error
		r.Current, err = current.Summary()
		r.Damaged = err != nil
	}
	return r
}

// Restore checks an archive, makes a safety backup of the current store, and commits
// the restore. FinishRestore replaces the database later, once the store is closed.
// If the store is open, exclusively must block all writers while it runs commit.
func (d *Dir) Restore(ctx context.Context, path string, exclusively func(commit func() error) error) (memory.RestorePreview, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	a, err := openArchive(path)
	if err != nil {
		return memory.RestorePreview{}, err
	}
	defer a.Close()
	r := d.preview(a)
	staged := d.subfolder(stagingFolder)
	defer os.RemoveAll(string(staged))
	if err := d.stage(ctx, a, staged); err != nil {
		return r, err
	}
	err = exclusively(func() error {
		if err := d.backUpCurrent(ctx, &r); err != nil {
			return memory.Errorf(memory.Unavailable, "Nothing was restored, because the present store could not be backed up first. %w", err)
		}
		if current := d.store(); current.Exists() && !r.Damaged {
			if err := staged.CopySyncStateFrom(ctx, current); err != nil {
				return err
			}
		}
		return os.Rename(string(staged), string(d.subfolder(pendingFolder)))
	})
	return r, err
}

// stage unpacks and checks an archive in the staging folder.
func (d *Dir) stage(ctx context.Context, a *archive, staged store.Dir) error {
	if err := a.verify(); err != nil {
		return err
	}
	if err := location.EnsureFolder(d.home, d.store()); err != nil {
		return err
	}
	if err := staged.Recreate(); err != nil {
		return err
	}
	if err := a.extractChecked(ctx, staged); err != nil {
		return err
	}
	return a.write(staged)
}

// backUpCurrent makes the safety backup. If the database is damaged or too new
// to read, its files are zipped as they are.
func (d *Dir) backUpCurrent(ctx context.Context, r *memory.RestorePreview) error {
	current := d.store()
	if !current.Exists() {
		return nil
	}
	dir, err := d.writablePath()
	if err != nil {
		return err
	}
	format, _ := current.Format() // if this fails, so does Check
	r.Damaged = r.Damaged || format.Newer() || current.Check(ctx) != nil
	if !r.Damaged {
		safety, err := d.createIn(ctx, dir, memory.SafetyBackup)
		r.Safety = safety.Path
		return err
	}
	if err := ctx.Err(); err != nil { // Check was cancelled, and found no damage
		return err
	}
	if r.Safety, err = d.newPath(dir, "damaged"); err != nil {
		return err
	}
	if err := zipFiles(r.Safety, current.Files()); err != nil {
		return err
	}
	return d.addToRegistry(r.Safety)
}

// RestorePending reports whether a restore is committed and waits for FinishRestore.
func (d *Dir) RestorePending() bool { return d.subfolder(pendingFolder).Exists() }

// FinishRestore completes a committed restore, even one that was interrupted, and
// removes the temporary folders that a crash left. The store must be closed.
func (d *Dir) FinishRestore() error {
	if d.RestorePending() {
		if err := d.swap(d.subfolder(pendingFolder)); err != nil {
			return memory.Errorf(memory.Unavailable, "The restore cannot be finished (%w). Fix the cause; the restore will resume.", err)
		}
	}
	for _, name := range []string{pendingFolder, stagingFolder, scratchFolder} {
		_ = os.RemoveAll(string(d.subfolder(name))) // if the folder is not writable, opening the store reports that
	}
	return nil
}

// swap applies a committed restore. It moves the database last, because until then
// RestorePending stays true, and the other steps are repeated after a crash.
func (d *Dir) swap(pending store.Dir) error {
	data, err := os.ReadFile(filepath.Join(string(pending), manifestFile))
	if err != nil {
		return err
	}
	var m manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return err
	}
	target := d.store()
	if err := d.restoreSettings(m.Settings); err != nil {
		return err
	}
	if err := d.restoreQueue(m.Queue); err != nil {
		return err
	}
	return target.Replace(pending.Database())
}

// restoreQueue queues the archived jobs, except for sessions that have a job here
// already, which is the newer one.
func (d *Dir) restoreQueue(archived []queue.Job) error {
	q := queue.Open(d.home)
	pending, err := q.Pending()
	if err != nil {
		return err
	}
	for _, job := range archived {
		queued := slices.ContainsFunc(pending, func(p queue.Job) bool { return p.Session == job.Session })
		if queued || job.Session == "" {
			continue
		}
		if err := q.Put(job); err != nil {
			return err
		}
	}
	return nil
}
