package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Task names the activity that says how the daily backup has been going.
const Task = "backup"

// startDelay lets the session that started the server have the machine first.
const startDelay = 5 * time.Second

// Run makes a backup on each day that the store is open, until ctx ends. It
// looks at once, which makes up for the days when it was not, and then hourly.
func (k *Keeper) Run(ctx context.Context, s *store.Store, log *slog.Logger) {
	hours := s.Hourly()
	var soon <-chan time.Time
	if k.due(s) {
		soon = time.After(startDelay)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-soon:
		case <-hours:
		}
		if err := k.Daily(ctx, s); err != nil && ctx.Err() == nil {
			log.Error("daily backup", "error", err)
		}
	}
}

// Daily makes today's backup if it is due, and records how that went.
func (k *Keeper) Daily(ctx context.Context, s *store.Store) error {
	k.busy.Lock()
	defer k.busy.Unlock()
	if !k.due(s) {
		return nil
	}
	err := k.Reach()
	if err == nil {
		err = k.rotate(ctx, k.Dir(), memory.DailyBackup)
	}
	switch {
	case err == nil:
		return s.RecordSuccess(Task, "daily")
	case ctx.Err() != nil:
		return err
	}
	return errors.Join(err, s.RecordFailure(Task, "daily", err))
}

// due is false for a store without memories, whose backups would only push out
// better ones.
func (k *Keeper) due(s *store.Store) bool {
	today := "jiyi-" + k.Now().Format(time.DateOnly)
	madeToday := func(path string) bool { return strings.HasPrefix(filepath.Base(path), today) }
	if !k.settings().Backup.Auto || slices.ContainsFunc(k.own(k.Dir(), string(memory.DailyBackup)), madeToday) {
		return false
	}
	memories, err := s.CountMemories(memory.Filter{})
	return err != nil || memories > 0
}

// rotate makes a backup, and only then removes the oldest of its occasion.
func (k *Keeper) rotate(ctx context.Context, dir string, occasion memory.Occasion) error {
	made, err := k.createIn(ctx, dir, occasion)
	if err != nil {
		return err
	}
	// The new one need not sort last, since a clock can be set back.
	others := slices.DeleteFunc(k.own(dir, string(occasion)), func(path string) bool { return path == made.Path })
	for _, path := range others[:max(0, len(others)+1-k.settings().Backup.Keep)] {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
