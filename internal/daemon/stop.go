package daemon

import (
	"context"
	"errors"
	"net/http"
	"os"
	"time"

	"jiyi/internal/config"
)

const (
	// stopGrace is how long a server that was asked to stop has before it is killed.
	stopGrace = 10 * time.Second

	// frozenAfter is how long probes must fail before a server counts as
	// frozen. It is counted in probes, so a sleeping laptop adds nothing.
	frozenAfter = 30 * time.Second
)

// Stop returns once the data folder's server is gone, and reports whether there
// was one. Maintenance is waited for; a server that will not stop is killed.
func Stop(ctx context.Context, home config.Home) (bool, error) {
	if err := waitUntilFree(ctx, home, startLock); err != nil {
		return false, err
	}
	running := held(home, serverLock)
	for held(home, serverLock) {
		if err := waitUntilFree(ctx, home, maintenanceLock); err != nil {
			return true, err
		}
		if err := stopOrKill(ctx, home); err != nil {
			return true, err
		}
	}
	return running, waitUntilFree(ctx, home, watchLock)
}

func stopOrKill(ctx context.Context, home config.Home) error {
	grace, cancel := context.WithTimeout(ctx, stopGrace)
	defer cancel()
	for held(home, serverLock) && grace.Err() == nil {
		if address, err := Find(grace, home); err == nil {
			_ = address.retire(grace, home) // the lock tells whether it worked
		}
		_ = pause(grace, pollInterval)
	}
	if ctx.Err() != nil || !held(home, serverLock) || held(home, maintenanceLock) {
		return ctx.Err()
	}
	return kill(ctx, home)
}

// retire asks the server to stop, and waits until it has.
func (a Address) retire(ctx context.Context, home config.Home) error {
	_, _ = a.ask(ctx, http.MethodPost, StopPath, a.Token) // it may be stopping already
	return a.waitUntilGone(ctx, home)
}

// waitUntilGone returns once this server has let go, even if another has taken over.
func (a Address) waitUntilGone(ctx context.Context, home config.Home) error {
	for held(home, serverLock) {
		if now, err := readAddress(home); err == nil && now.PID != a.PID {
			return nil
		}
		if err := pause(ctx, pollInterval); err != nil {
			return err
		}
	}
	return nil
}

// kill ends the process that holds the server's lock. The id on file is that
// process's, because a claim begins by clearing the one before.
func kill(ctx context.Context, home config.Home) error {
	address, _ := readAddress(home) // a lost token does not matter here
	if address.PID == 0 {
		return unanswered(home)
	}
	process, err := os.FindProcess(address.PID)
	if err != nil {
		return err
	}
	if err := process.Kill(); err != nil && !errors.Is(err, os.ErrProcessDone) {
		return err
	}
	return address.waitUntilGone(ctx, home)
}

// KillIfFrozen watches the server, and kills it if it goes on failing probes
// outside maintenance. It reports whether it did.
func KillIfFrozen(ctx context.Context, home config.Home) (bool, error) {
	watch := newLock(home, watchLock)
	defer watch.Close()
	if alone, err := tryLock(ctx, watch); !alone {
		return false, err
	}
	for range frozenAfter / probeTimeout {
		next := time.Now().Add(probeTimeout)
		if _, err := Find(ctx, home); err == nil || !held(home, serverLock) || held(home, maintenanceLock) {
			return false, nil
		}
		if err := pause(ctx, time.Until(next)); err != nil {
			return false, err
		}
	}
	return true, kill(ctx, home)
}
