package location

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

func stagingDir(target store.Dir) store.Dir {
	return store.Dir(filepath.Join(string(target), stagingFolder))
}

// move copies the store and checks the copy, then commits the move by writing the record.
func move(ctx context.Context, home config.Home, from, to store.Dir) error {
	if err := copyChecked(ctx, from, stagingDir(to)); err != nil {
		err = errors.Join(err, os.RemoveAll(string(stagingDir(to))))
		return memory.Errorf(memory.Unavailable, "The store cannot move to %s (%w), and is still in %s. Fix the cause, or set storage.path back.", to, err, from)
	}
	committed := record{Path: relativeToHome(home, to), From: relativeToHome(home, from)}
	if err := committed.write(home); err != nil {
		return err
	}
	return FinishMove(home)
}

func copyChecked(ctx context.Context, from, to store.Dir) error {
	if err := to.Recreate(); err != nil {
		return err
	}
	if err := from.CopyTo(ctx, to); err != nil {
		return err
	}
	return to.Check(ctx)
}

// FinishMove completes a committed move, even one that was interrupted.
func FinishMove(home config.Home) error {
	r, err := readRecord(home)
	if err != nil || r.From == "" {
		return err
	}
	target := r.dir(home)
	if copied := stagingDir(target); copied.Exists() {
		if err := target.Replace(copied.Database()); err != nil {
			return err
		}
	}
	if !target.Exists() { // the new disk is not mounted, so go back to the original
		return record{Path: r.From}.write(home)
	}
	if err := os.RemoveAll(string(stagingDir(target))); err != nil {
		return err
	}
	if err := store.Dir(home.Resolve(r.From)).Remove(); err != nil {
		return err
	}
	return record{Path: r.Path}.write(home)
}
