package capture

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
)

// Transcript captures the file at an absolute path, whatever capture.auto says.
// A session that is new joins the project of folder or, for "", of the folder
// that it started in.
func (c *Capturer) Transcript(ctx context.Context, path, folder string) (memory.CaptureReport, error) {
	session, report, err := c.sessionOf(path, folder)
	if err != nil || len(report.Skipped) > 0 {
		return report, err
	}
	err = c.withSession(session, cmp.Or(folder, session.Folder), func(tx *store.Store, stored memory.Session) error {
		session = stored
		return tx.SaveSession(session)
	})
	if err == nil {
		err = c.read(ctx, &report, session, path, true)
	}
	return report, err
}

// sessionOf returns the session that a transcript begins, or a report of why it is skipped.
func (c *Capturer) sessionOf(path, folder string) (session memory.Session, report memory.CaptureReport, err error) {
	if err := c.checkSettings(); err != nil {
		return session, report, err
	}
	head, found, err := adapters.ReadHead(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = memory.Errorf(memory.NotFound, "There is no transcript at %s. `jiyi import --from transcripts` finds your agents' own.", path)
	case err != nil:
		err = memory.Errorf(memory.Invalid, "The transcript %s cannot be read (%w). Name a .jsonl file that you may read.", path, err)
	case !found || head.Folder == "" && folder == "":
		report.Skip(memory.SkipNoConversation, 1)
	case !head.Attended && !c.settings().Unattended:
		report.Skip(memory.SkipUnattended, 1)
	}
	return memory.Session{
		ID: head.Session, Agent: head.Agent, Folder: absolute(cmp.Or(head.Folder, folder)), Transcript: path,
		Attended: head.Attended, Started: head.Started, Updated: head.Started,
	}, report, err
}

// Project captures the sessions that hooks have registered in a folder's project,
// whatever capture.auto says.
func (c *Capturer) Project(ctx context.Context, folder string) (memory.CaptureReport, error) {
	var report memory.CaptureReport
	if err := c.checkSettings(); err != nil {
		return report, err
	}
	if err := c.takeJobs(ctx, new(memory.CaptureReport), everyJob); err != nil {
		return report, err
	}
	p, err := c.projects.Find(folder)
	if memory.CodeOf(err) == memory.NotFound {
		return report, nil
	}
	if err != nil {
		return report, err
	}
	sessions, err := c.store.Sessions(p.ID, 0, 0)
	if err != nil {
		return report, err
	}
	slices.SortStableFunc(sessions, func(a, b memory.Session) int { return a.Started.Compare(b.Started) })
	for _, session := range sessions {
		info, err := adapters.Stat(session.Agent, session.Transcript)
		if errors.Is(err, fs.ErrNotExist) {
			if session.ReadTo == 0 {
				report.Skip(memory.SkipNoTranscript, 1)
			}
			continue
		}
		if cause := c.read(ctx, &report, session, info.Path, true); cause != nil {
			if err := c.withLock(ctx, func() error { c.fail(&report, session.ID, cause); return nil }); err != nil {
				return report, err
			}
		}
	}
	return report, nil
}
