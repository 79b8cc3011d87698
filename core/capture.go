package core

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"jiyi/core/memory"
)

// Wake tells the core that the queue or the settings have changed.
func (c *Core) Wake() {
	c.applyModelSetting()
	c.capture.Wake()
	c.distiller.Wake()
}

// Capture reads a transcript by hand, into the project of a folder or, for "", of
// the folder that it started in. Without a path it reads the folder's noted sessions.
func (c *Core) Capture(ctx context.Context, folder, path string) (report memory.CaptureReport, err error) {
	defer func() { err = errors.Join(err, c.planNow(report.Read)) }()
	if folder != "" {
		if _, err := c.Project(folder); err != nil {
			return memory.CaptureReport{}, err
		}
	}
	if path == "" {
		return c.capture.Project(ctx, folder)
	}
	if !filepath.IsAbs(path) {
		return memory.CaptureReport{}, memory.Errorf(memory.Invalid, "Give the transcript's absolute path.")
	}
	return c.capture.Transcript(ctx, path, folder)
}

// How long a use case waits for a folder's queued transcripts to be read.
const (
	hookReadWait = 300 * time.Millisecond
	toolReadWait = 5 * time.Second
)

// finishReads waits briefly for a project's queued reads, so that a briefing includes
// the session that has just ended.
func (c *Core) finishReads(ctx context.Context, idOrFolder string) {
	c.awaitReads(ctx, idOrFolder, hookReadWait)
}

// awaitReads waits for the queued reads of a project that is named by a folder.
func (c *Core) awaitReads(ctx context.Context, idOrFolder string, maxWait time.Duration) {
	folder := parseProjectRef(idOrFolder).folder
	if folder == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, maxWait)
	defer cancel()
	c.capture.Finish(ctx, folder)
}

// Flush returns when all queued work is done or has failed, and says which.
func (c *Core) Flush(ctx context.Context) (report memory.FlushReport, err error) {
	c.applyModelSetting()
	if report.Capture, err = c.capture.Drain(ctx); err != nil {
		return report, err
	}
	if report.Distill, err = c.flushDistiller(ctx); err != nil {
		return report, err
	}
	if err := c.injections.Flush(); err != nil {
		return report, err
	}
	if err := c.index.Flush(ctx); err != nil {
		return report, err
	}
	report.Model = c.index.Status(ctx)
	return report, nil
}

// Reindex is Flush, with the search index rebuilt from the records.
func (c *Core) Reindex(ctx context.Context) (memory.FlushReport, error) {
	if err := c.index.Clear(); err != nil {
		return memory.FlushReport{}, err
	}
	return c.Flush(ctx)
}
