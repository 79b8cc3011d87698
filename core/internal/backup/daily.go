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

// Task is the name under which the store records each daily backup's outcome.
const Task = "backup"

// startDelay keeps a backup from slowing the session that has just started the server.
const startDelay = 5 * time.Second

// RunDaily makes a backup on each day that the server runs, until ctx ends. It
// checks whether one is due at the start, and then every hour.
func (d *Dir) RunDaily(ctx context.Context, s *store.Store, log *slog.Logger) {
	hours := s.Hourly()
	var soon <-chan time.Time
	if d.isDailyDue(s) {
		soon = time.After(startDelay)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-soon:
		case <-hours:
		}
		if err := d.CreateDaily(ctx, s); err != nil && ctx.Err() == nil {
			log.Error("daily backup", "error", err)
		}
	}
}

// CreateDaily makes today's backup if it is due, and records the outcome.
func (d *Dir) CreateDaily(ctx context.Context, s *store.Store) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.isDailyDue(s) {
		return nil
	}
	err := d.CheckWritable()
	if err == nil {
		err = d.rotate(ctx, d.Path(), memory.DailyBackup)
	}
	switch {
	case err == nil:
		return s.RecordSuccess(Task, "daily")
	case ctx.Err() != nil:
		return err
	}
	return errors.Join(err, s.RecordFailure(Task, "daily", err))
}

// isDailyDue reports whether today's automatic backup has yet to be made. An empty
// store gets none, since its backups would rotate out ones that have memories.
func (d *Dir) isDailyDue(s *store.Store) bool {
	if !d.settings().Backup.Auto {
		return false
	}
	today := "jiyi-" + d.Now().Format(time.DateOnly)
	for _, path := range d.ownBackups(d.Path(), string(memory.DailyBackup)) {
		if strings.HasPrefix(filepath.Base(path), today) {
			return false
		}
	}
	memories, err := s.CountMemories(memory.Filter{})
	return err != nil || memories > 0
}

// rotate makes a backup, then removes the oldest ones made for the same reason
// until only backup.keep are left.
func (d *Dir) rotate(ctx context.Context, dir string, reason memory.BackupReason) error {
	created, err := d.createIn(ctx, dir, reason)
	if err != nil {
		return err
	}
	// The new one may not sort last, since the clock can be set back.
	others := slices.DeleteFunc(d.ownBackups(dir, string(reason)), func(path string) bool { return path == created.Path })
	excess := max(0, len(others)+1-d.settings().Backup.Keep)
	for _, path := range others[:excess] {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	return nil
}
