// Package daemon keeps one server running per data folder: it finds, starts,
// replaces and stops that process, and lets the process claim its place.
//
// The operating system's file locks are the truth about what is running, so
// nothing that a crash leaves behind is ever believed.
package daemon

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"

	"jiyi/internal/config"
)

// Files in the data folder.
const (
	addressFile     = "server.json"
	socketFile      = "server.sock"
	tokenFile       = "token"
	serverLock      = "server.lock"      // held by the server
	startLock       = "start.lock"       // held by the one client that is starting it
	watchLock       = "watch.lock"       // held by the one process that is waiting out a freeze
	maintenanceLock = "maintenance.lock" // held while the server must not be killed
)

const pollInterval = 5 * time.Millisecond

func newLock(home config.Home, name string) *flock.Flock {
	return flock.New(home.Path(name), flock.SetPermissions(0o600))
}

// held reports whether some process holds the lock.
func held(home config.Home, name string) bool {
	lock := flock.New(home.Path(name), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, err := lock.TryRLock()
	return err == nil && !free
}

// waitUntilFree returns once no process holds the lock.
func waitUntilFree(ctx context.Context, home config.Home, name string) error {
	for held(home, name) {
		if err := pause(ctx, pollInterval); err != nil {
			return err
		}
	}
	return nil
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
