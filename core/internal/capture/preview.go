package capture

import (
	"cmp"
	"context"
	"os"

	"jiyi/core/memory"
)

// Preview says what capturing some transcripts in turn would do, and writes nothing.
type Preview struct {
	capturer *Capturer
	readTo   map[string]int64 // by session, since two files may hold the same one
}

// NewPreview returns a Preview that has seen no transcript.
func (c *Capturer) NewPreview() *Preview { return &Preview{c, map[string]int64{}} }

// Transcript is Capturer.Transcript, but reports only a reason to skip the session, or its unread bytes.
func (p *Preview) Transcript(ctx context.Context, path, folder string) (memory.CaptureReport, error) {
	c := p.capturer
	session, report, err := c.sessionOf(path, folder)
	if err != nil || len(report.Skipped) > 0 {
		return report, err
	}
	if stored, err := c.store.Session(session.ID); err == nil {
		session = stored
	} else if found, err := c.projects.Find(cmp.Or(folder, session.Folder)); err == nil {
		session.Project = found.ID
	}
	skip, err := c.reasonToSkip(c.store, session, true)
	if err != nil && session.Project != "" { // a project that is yet to be made skips nothing
		return report, err
	}
	if skip != "" {
		report.Skip(skip, 1)
		return report, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return report, err
	}
	report.Bytes = info.Size() - max(session.ReadTo, p.readTo[session.ID])
	p.readTo[session.ID] = info.Size()
	return report, ctx.Err()
}
