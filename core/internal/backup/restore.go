package backup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/location"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/queue"
)

// stagingFolder is where a restore waits until it is decided, by renaming that
// to pendingFolder. Before the rename the old store stands, and after it the new.
const stagingFolder = ".jiyi-staging"

func (k *Keeper) besideStore(name string) store.Dir {
	return store.Dir(filepath.Join(string(k.store()), name))
}

// Preview verifies an archive, and sets it beside the present store. It writes
// nothing, so it needs no claim on the data folder.
func (k *Keeper) Preview(path string) (memory.Restoration, error) {
	a, err := openArchive(path)
	if err != nil {
		return memory.Restoration{}, err
	}
	defer a.Close()
	return k.compare(a), a.verify()
}

func (k *Keeper) compare(a *archive) memory.Restoration {
	r := memory.Restoration{Backup: a.describe(), Settings: settingChanges(k.settings(), a.Settings), Queued: len(a.Queue)}
	if current := k.store(); current.Exists() {
		var err error
		r.Current, err = current.Holdings()
		r.Damaged = err != nil
	}
	return r
}

// Restore checks an archive, keeps the present store in a safety backup, and
// decides the swap, which Finish makes once the store is closed. If the store is
// open, exclusively must keep writers away from it.
func (k *Keeper) Restore(ctx context.Context, path string, exclusively func(decide func() error) error) (memory.Restoration, error) {
	k.busy.Lock()
	defer k.busy.Unlock()
	a, err := openArchive(path)
	if err != nil {
		return memory.Restoration{}, err
	}
	defer a.Close()
	r, staged := k.compare(a), k.besideStore(stagingFolder)
	defer os.RemoveAll(string(staged))
	if err := k.stage(ctx, a, staged); err != nil {
		return r, err
	}
	err = exclusively(func() error {
		if err := k.keepCurrent(ctx, &r); err != nil {
			return memory.Errorf(memory.Unavailable, "Nothing was restored, because the present store could not be backed up first. %w", err)
		}
		return os.Rename(string(staged), string(k.besideStore(pendingFolder)))
	})
	return r, err
}

func (k *Keeper) stage(ctx context.Context, a *archive, staged store.Dir) error {
	if err := cmp.Or(a.verify(), location.Prepare(k.home, k.store())); err != nil {
		return err
	}
	if err := cmp.Or(os.RemoveAll(string(staged)), os.Mkdir(string(staged), 0o700)); err != nil {
		return err
	}
	if err := a.extractChecked(ctx, staged); err != nil {
		return err
	}
	return a.write(staged)
}

// keepCurrent takes the safety backup. A database that this program cannot read
// is kept as its bare files.
func (k *Keeper) keepCurrent(ctx context.Context, r *memory.Restoration) error {
	current := k.store()
	if !current.Exists() {
		return nil
	}
	dir, err := k.fallbackDir()
	if err != nil {
		return err
	}
	format, _ := current.Format() // Check fails too
	if r.Damaged = r.Damaged || format.Newer() || current.Check(ctx) != nil; !r.Damaged {
		safety, err := k.createIn(ctx, dir, memory.SafetyBackup)
		r.Safety = safety.Path
		return err
	}
	if r.Safety, err = k.newPath(dir, "damaged"); cmp.Or(err, ctx.Err()) != nil {
		return cmp.Or(err, ctx.Err())
	}
	return cmp.Or(zipFiles(r.Safety, current.Files()), k.remember(r.Safety))
}

// Pending reports whether a restore has been decided and waits for Finish.
func (k *Keeper) Pending() bool { return k.besideStore(pendingFolder).Exists() }

// Finish completes a restore that was decided, however far it got, and clears
// away what a kill left of other work. The store must be closed.
func (k *Keeper) Finish() error {
	if k.Pending() {
		if err := k.swap(k.besideStore(pendingFolder)); err != nil {
			return memory.Errorf(memory.Unavailable, "The restore cannot be finished (%w). Mend that, and jiyi carries on with it.", err)
		}
	}
	for _, name := range []string{pendingFolder, stagingFolder, scratchFolder} {
		_ = os.RemoveAll(string(k.besideStore(name))) // opening the store reports a folder that cannot be written
	}
	return nil
}

// swap replaces the database last, as that ends the restore.
func (k *Keeper) swap(pending store.Dir) error {
	var m manifest
	data, err := os.ReadFile(filepath.Join(string(pending), manifestFile))
	if err := cmp.Or(err, json.Unmarshal(data, &m)); err != nil {
		return err
	}
	target := k.store()
	if err := cmp.Or(k.restoreSettings(m.Settings), k.restoreQueue(m.Queue)); err != nil {
		return err
	}
	return target.Replace(pending.Database())
}

// restoreQueue adds the archived jobs. One that is waiting here is later, and stays.
func (k *Keeper) restoreQueue(archived []queue.Job) error {
	q := queue.Open(k.home)
	waiting, err := q.Pending()
	for _, job := range archived {
		if job.Session != "" && !slices.ContainsFunc(waiting, func(w queue.Job) bool { return w.Session == job.Session }) {
			err = errors.Join(err, q.Put(job))
		}
	}
	return err
}
