package capture

import (
	"errors"
	"fmt"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// fail makes a session's failure visible. The caller holds the lock.
func (c *Capturer) fail(report *memory.CaptureReport, session string, cause error) {
	c.tries[session]++
	text := redact.Text(cause.Error())
	report.Failed = append(report.Failed, memory.CaptureFailure{Session: session, Error: text})
	c.log.Error("capture", "session", session, "error", text)
	if err := c.store.RecordFailure(Task, session, cause); err != nil {
		c.log.Error("record a failure", "error", err)
	}
}

// recovering turns a panic into an error, so that one odd transcript cannot bring
// the server down at every start.
func recovering(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}

func recordSkips(tx *store.Store, session memory.Session, p agent.Chunk) error {
	if p.Invalid+p.Oversized == 0 {
		return nil
	}
	return tx.RecordFailure(SkippedTask, session.ID,
		fmt.Errorf("%s: lines skipped: %d not JSON, %d over 64 MB", session.Transcript, p.Invalid, p.Oversized))
}

// clearOldSkips drops reports of skipped lines, after a week, since no retry clears them.
func (c *Capturer) clearOldSkips() {
	skips, err := c.store.Failures(SkippedTask)
	for _, skip := range skips {
		if c.store.Now().Sub(skip.FailingSince) > 7*24*time.Hour {
			err = errors.Join(err, c.store.ClearFailure(SkippedTask, skip.Subject))
		}
	}
	if err != nil {
		c.log.Error("forget skipped lines", "error", err)
	}
}
