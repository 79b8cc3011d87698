package capture

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
)

// How long a session stays watched after its end, or else after its last sign of life.
const (
	watchedAfterEnd          = time.Minute
	watchedWithoutTranscript = 24 * time.Hour
	watchedWhenQuiet         = 30 * 24 * time.Hour
)

func watch(tx *store.Store, session string, watched bool) error {
	bookmark, err := tx.Bookmark(session)
	if err != nil || bookmark.Watched == watched {
		return err
	}
	bookmark.Watched = watched
	return tx.SaveBookmark(bookmark)
}

// readEach reads what is new in some sessions. A transcript that has not changed costs one stat.
func (c *Capturer) readEach(ctx context.Context, report *memory.CaptureReport, sessions []memory.Session) error {
	for _, session := range sessions {
		if err := c.readIfChanged(ctx, report, session); err != nil {
			return err
		}
	}
	return nil
}

// readIfChanged returns only the context's error. Others go in the report.
func (c *Capturer) readIfChanged(ctx context.Context, report *memory.CaptureReport, session memory.Session) error {
	info, err := adapters.Stat(session.Agent, session.Transcript)
	missing := errors.Is(err, fs.ErrNotExist)
	var givenUp, unchanged bool
	if err := c.withLock(ctx, func() error {
		givenUp, unchanged = c.tries[session.ID] >= maxTries, c.seen[session.ID] == info
		return nil
	}); err != nil || givenUp {
		return err
	}
	if missing {
		err = nil
	} else if err == nil && !unchanged {
		err = c.read(ctx, report, session, info.Path, false)
	}
	return c.withLock(ctx, func() error {
		if err == nil {
			c.seen[session.ID] = info
			err = c.unwatchIfOver(session, missing)
		}
		if err != nil {
			c.fail(report, session.ID, err)
		}
		return nil
	})
}

// unwatchIfOver stops watching a session that has been read to its end, if it is
// over and no job has come for it meanwhile.
func (c *Capturer) unwatchIfOver(read memory.Session, missing bool) error {
	now := c.store.Now()
	quiet := now.Sub(read.Updated)
	over := !read.Ended.IsZero() && now.Sub(read.Ended) > watchedAfterEnd || quiet > watchedWhenQuiet || missing && quiet > watchedWithoutTranscript
	if !over {
		return nil
	}
	return c.store.Transact(func(tx *store.Store) error {
		session, err := tx.Session(read.ID)
		if err != nil || !session.Updated.Equal(read.Updated) {
			return err
		}
		delete(c.seen, session.ID)
		if err := watch(tx, session.ID, false); err != nil {
			return err
		}
		return tx.ClearFailure(Task, session.ID)
	})
}
