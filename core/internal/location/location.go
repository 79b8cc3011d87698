// Package location keeps the store where storage.path says.
//
// The data folder notes where the store was last opened. That tells a changed
// setting, which moves the store, from a database that has vanished, which is
// an error, and both from a first start.
package location

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
)

const (
	noteFile     = "store.json" // in the data folder
	movingFolder = ".jiyi-moving"
)

// note holds paths as settings do, so that a data folder can be moved or copied.
type note struct {
	Path string `json:"path"`
	From string `json:"from,omitempty"` // set while a move is decided but not finished
}

func read(home config.Home) (n note, err error) {
	data, err := os.ReadFile(home.Path(noteFile))
	if errors.Is(err, fs.ErrNotExist) {
		return n, nil
	}
	if err := cmp.Or(err, json.Unmarshal(data, &n)); err != nil {
		return n, memory.Errorf(memory.Unavailable, "%s cannot be read (%w). Check that storage.path names the database's folder, then delete that file.", home.Path(noteFile), err)
	}
	return n, nil
}

func (n note) write(home config.Home) error {
	data, err := json.Marshal(n)
	if err != nil {
		return err
	}
	return atomicfile.Write(home.Path(noteFile), data, 0o600)
}

// dir returns the noted folder, or the default one before the first note.
func (n note) dir(home config.Home) store.Dir {
	return store.Dir(home.Resolve(cmp.Or(n.Path, config.Default().Storage.Path)))
}

func portable(home config.Home, dir store.Dir) string {
	if inside, err := filepath.Rel(string(home), string(dir)); err == nil && filepath.IsLocal(inside) {
		return inside
	}
	return string(dir)
}

// Remember notes that the store is in dir.
func Remember(home config.Home, dir store.Dir) error {
	next := note{Path: portable(home, dir)}
	if last, _ := read(home); last == next {
		return nil
	}
	return next.write(home)
}

// Current returns where the store is now, or else where the setting wants it.
func Current(home config.Home, setting string) store.Dir {
	n, _ := read(home) // Settle reports a broken note
	if dir := n.dir(home); dir.Exists() {
		return dir
	}
	return store.Dir(home.Resolve(setting))
}

// Prepare makes sure that a store's folder is there. Only the default one is
// made: any other may be on a disk that is not mounted.
func Prepare(home config.Home, dir store.Dir) error {
	if dir == (note{}).dir(home) {
		return os.MkdirAll(string(dir), 0o700)
	}
	if info, err := os.Stat(string(dir)); err != nil || !info.IsDir() {
		return memory.Errorf(memory.Unavailable, "The folder %s, which storage.path names, is missing. Mount its disk, or correct the setting.", dir)
	}
	return nil
}

// Settle brings a closed store to the folder that the setting names, and returns
// that. The folder is without a database only if there has never been one.
func Settle(ctx context.Context, home config.Home, setting string) (store.Dir, error) {
	target := store.Dir(home.Resolve(setting))
	if err := cmp.Or(Finish(home), Prepare(home, target)); err != nil {
		return target, err
	}
	n, err := read(home)
	if err != nil {
		return target, err
	}
	if err := Vacant(home, setting); err != nil {
		return target, err
	}
	switch last := n.dir(home); {
	case last.Exists() && !target.Exists():
		return target, move(ctx, home, last, target)
	case !target.Exists() && n.Path != "":
		return target, memory.Errorf(memory.Unavailable, "The database %s is gone. Mount its disk, or bring back a backup with `jiyi restore`. To start with an empty store, delete %s.", last.Database(), home.Path(noteFile))
	}
	return target, nil
}

// Vacant refuses a setting whose folder holds a database other than the store's.
func Vacant(home config.Home, setting string) error {
	current, target := Current(home, setting), store.Dir(home.Resolve(setting))
	if target.Exists() && !sameDatabase(current, target) {
		return memory.Errorf(memory.Conflict, "The store cannot move from %s to %s, which holds another database. Give storage.path an empty folder, or its old value. To use that database instead, take the first one away.", current, target)
	}
	return nil
}

func sameDatabase(a, b store.Dir) bool {
	infoA, errA := os.Stat(a.Database())
	infoB, errB := os.Stat(b.Database())
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
