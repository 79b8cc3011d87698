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

func staging(target store.Dir) store.Dir {
	return store.Dir(filepath.Join(string(target), movingFolder))
}

// move copies and checks the store before it decides the move, by writing the note.
func move(ctx context.Context, home config.Home, from, to store.Dir) error {
	if err := copyChecked(ctx, from, staging(to)); err != nil {
		err = errors.Join(err, os.RemoveAll(string(staging(to))))
		return memory.Errorf(memory.Unavailable, "The store cannot move to %s (%w), and is still in %s. Mend that, or set storage.path back.", to, err, from)
	}
	if err := (note{Path: portable(home, to), From: portable(home, from)}).write(home); err != nil {
		return err
	}
	return Finish(home)
}

func copyChecked(ctx context.Context, from, to store.Dir) error {
	if err := os.RemoveAll(string(to)); err != nil {
		return err
	}
	if err := os.Mkdir(string(to), 0o700); err != nil {
		return err
	}
	if err := from.CopyTo(ctx, to); err != nil {
		return err
	}
	return to.Check(ctx)
}

// Finish completes a move that was decided, however far it got.
func Finish(home config.Home) error {
	n, err := read(home)
	if err != nil || n.From == "" {
		return err
	}
	target := n.dir(home)
	if copied := staging(target); copied.Exists() {
		if err := target.Replace(copied.Database()); err != nil {
			return err
		}
	}
	if !target.Exists() { // its disk has gone, and the original is still whole
		return note{Path: n.From}.write(home)
	}
	if err := errors.Join(os.RemoveAll(string(staging(target))), store.Dir(home.Resolve(n.From)).Remove()); err != nil {
		return err
	}
	return note{Path: n.Path}.write(home)
}
