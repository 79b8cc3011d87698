// Package location keeps the store in the folder that the setting storage.path names.
//
// A file in the data folder records where the store was last opened. With it, three
// cases can be told apart: the setting has changed, so the store must move; the
// database has vanished, which is an error; or this is the first start.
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
	recordFile    = "store.json" // in the data folder
	stagingFolder = ".jiyi-moving"
)

// record is the content of recordFile. Paths inside the data folder are relative,
// so that the data folder can be moved or copied.
type record struct {
	Path string `json:"path"`
	From string `json:"from,omitempty"` // the old folder, while a move is committed but not finished
}

func readRecord(home config.Home) (r record, err error) {
	data, err := os.ReadFile(home.Path(recordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		return r, memory.Errorf(memory.Unavailable, "%s cannot be read (%w). Check that storage.path names the database's folder, then delete that file.", home.Path(recordFile), err)
	}
	return r, nil
}

func (r record) write(home config.Home) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.Write(home.Path(recordFile), data, 0o600)
}

// dir returns the recorded folder, or the default one if there is no record yet.
func (r record) dir(home config.Home) store.Dir {
	return store.Dir(home.Resolve(cmp.Or(r.Path, config.Default().Storage.Path)))
}

func relativeToHome(home config.Home, dir store.Dir) string {
	if inside, err := filepath.Rel(string(home), string(dir)); err == nil && filepath.IsLocal(inside) {
		return inside
	}
	return string(dir)
}

// Save records that the store is in dir.
func Save(home config.Home, dir store.Dir) error {
	next := record{Path: relativeToHome(home, dir)}
	if last, _ := readRecord(home); last == next {
		return nil
	}
	return next.write(home)
}

// Last returns the folder in which the store was last opened.
func Last(home config.Home) store.Dir {
	r, _ := readRecord(home) // MoveIfChanged reports a broken record
	return r.dir(home)
}

// Current returns the folder that holds the store, or the one that the setting
// names if there is no store.
func Current(home config.Home, setting string) store.Dir {
	if dir := Last(home); dir.Exists() {
		return dir
	}
	return store.Dir(home.Resolve(setting))
}

// EnsureFolder returns an error if a store's folder is missing. It creates only the
// default one, since any other may be on a disk that is not mounted.
func EnsureFolder(home config.Home, dir store.Dir) error {
	if defaultDir := (record{}).dir(home); dir == defaultDir {
		return os.MkdirAll(string(dir), 0o700)
	}
	if info, err := os.Stat(string(dir)); err != nil || !info.IsDir() {
		return memory.Errorf(memory.Unavailable, "The folder %s, which storage.path names, is missing. Mount its disk, or correct the setting.", dir)
	}
	return nil
}

// MoveIfChanged moves a closed store to the folder that the setting names, and returns
// that folder. It holds no database only if there has never been one.
func MoveIfChanged(ctx context.Context, home config.Home, setting string) (store.Dir, error) {
	target := store.Dir(home.Resolve(setting))
	if err := FinishMove(home); err != nil {
		return target, err
	}
	if err := EnsureFolder(home, target); err != nil {
		return target, err
	}
	r, err := readRecord(home)
	if err != nil {
		return target, err
	}
	if err := CheckTarget(home, setting); err != nil {
		return target, err
	}
	switch last := r.dir(home); {
	case last.Exists() && !target.Exists():
		return target, move(ctx, home, last, target)
	case !target.Exists() && r.Path != "":
		return target, memory.Errorf(memory.Unavailable, "The database %s is gone. Mount its disk, or restore a backup with `jiyi restore`. To start with an empty store, delete %s.", last.Database(), home.Path(recordFile))
	}
	return target, nil
}

// CheckTarget returns an error if the setting's folder holds another database.
func CheckTarget(home config.Home, setting string) error {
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
