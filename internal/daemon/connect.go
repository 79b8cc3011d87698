package daemon

import (
	"context"
	"errors"
	"os"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
)

// Connect returns the address of the data folder's server. It starts one if
// none runs, and replaces one of an older build.
func Connect(ctx context.Context, home config.Home) (Address, error) {
	for {
		address, err := Find(ctx, home)
		switch {
		case err == nil && shouldReplace(address.Build) && !held(home, maintenanceLock):
			if err := address.retire(ctx, home); err != nil {
				return address, unanswered(home)
			}
		case err == nil:
			return address, nil
		case !held(home, serverLock):
			if err := start(ctx, home); err != nil {
				return address, err
			}
		case !held(home, maintenanceLock) && !held(home, watchLock) && !errors.Is(err, errNotRunning):
			// It may be frozen or out of reach. Waiting to see is a longer job than ours.
			if _, err := spawn(home, "--if-frozen"); err != nil {
				return address, err
			}
			if pause(ctx, probeTimeout/10) != nil {
				return address, unanswered(home)
			}
		}
		if pause(ctx, pollInterval) != nil {
			return address, unanswered(home)
		}
	}
}

func unanswered(home config.Home) error {
	return memory.Errorf(memory.Unavailable, "The server for %s does not answer. Try again in a minute, or run `jiyi stop` first.", home)
}

// start starts a server unless another client has, and waits until it answers.
func start(ctx context.Context, home config.Home) error {
	if err := home.Create(); err != nil {
		return cannotStart(err)
	}
	turn := newLock(home, startLock)
	defer turn.Close()
	if _, err := turn.TryLockContext(ctx, pollInterval); ctx.Err() != nil {
		return unanswered(home)
	} else if err != nil {
		return cannotStart(err)
	}
	if held(home, serverLock) {
		return nil
	}
	exited, err := spawn(home)
	if err != nil {
		return cannotStart(err)
	}
	for {
		if _, err := Find(ctx, home); err == nil {
			return nil
		}
		select {
		case err := <-exited:
			if held(home, serverLock) {
				return nil // another one was quicker
			}
			return cannotStart(startupError(home, err))
		default:
		}
		if pause(ctx, pollInterval) != nil {
			return unanswered(home)
		}
	}
}

func cannotStart(cause error) error {
	return memory.Errorf(memory.Unavailable, "The server cannot start: %w", cause)
}

// startupError returns what a server printed as it failed, or else how it exited.
func startupError(home config.Home, exit error) error {
	output, _ := os.ReadFile(outputPath(home))
	if words := strings.TrimSpace(strings.TrimPrefix(string(output), "jiyi:")); words != "" {
		return errors.New(words)
	}
	if err := home.CheckWritable(); err != nil { // so it could not print either
		return i18n.Messagef("%s cannot be written to (%w). Free some disk space, or make the folder yours to write.", home, err)
	}
	if exit == nil {
		return errNotRunning
	}
	return exit
}
