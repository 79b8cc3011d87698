package location

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

const lockFile = "data.lock"

// Lock is the sole right to a store's folder, which two data folders may both name.
type Lock struct {
	dir  store.Dir
	file *flock.Flock
}

// Acquire locks a store's folder. It is a Conflict if another core has it. A folder that
// is missing, or whose file system has no locks, is left for opening the store to judge.
func Acquire(dir store.Dir) (*Lock, error) {
	// A child process that is being started holds its parent's locks for a moment.
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()
	file := flock.New(filepath.Join(string(dir), lockFile), flock.SetPermissions(0o600))
	if _, err := file.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, memory.Errorf(memory.Conflict, "The database in %s is in use by the jiyi of another data folder. Give each JIYI_HOME a storage.path of its own.", dir)
	}
	return &Lock{dir, file}, nil
}

// MoveTo exchanges the lock for that of the folder where the store now is.
func (l *Lock) MoveTo(dir store.Dir) error {
	if l.file.Locked() && (dir == l.dir || sameDatabase(dir, l.dir)) {
		return nil
	}
	next, err := Acquire(dir)
	if err != nil {
		return err
	}
	if err = l.Release(); dir != l.dir && !l.dir.Exists() {
		_ = os.Remove(l.file.Path()) // one that is left behind does no harm
	}
	*l = *next
	return err
}

// Release gives the folder up.
func (l *Lock) Release() error { return l.file.Close() }
