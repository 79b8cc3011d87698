package capture

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/queue"
)

func everyJob(queue.Job) bool { return true }

// takeJobs takes the wanted jobs off the queue and into the store, a few each
// time it takes the lock. A job that fails stays queued.
func (c *Capturer) takeJobs(ctx context.Context, report *memory.CaptureReport, wanted func(queue.Job) bool) error {
	const perTurn = 10
	var failed []string
	for more := true; more; {
		err := c.withLock(ctx, func() error {
			entries, err := c.queue.Take()
			entries = slices.DeleteFunc(entries, func(e queue.Entry) bool {
				return c.jobTries[e.Job] >= maxTries || slices.Contains(failed, e.Session) || !wanted(e.Job)
			})
			more = len(entries) > perTurn
			for _, entry := range entries[:min(len(entries), perTurn)] {
				if !c.takeJob(report, entry) {
					failed = append(failed, entry.Session)
				}
			}
			if more { // an unreadable file is reported once, after the rest
				return nil
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Capturer) takeJob(report *memory.CaptureReport, entry queue.Entry) bool {
	delete(c.tries, entry.Session)
	delete(c.seen, entry.Session)
	skip, err := c.registerSession(entry.Job)
	if err == nil && skip == "" && c.Planner != nil && entry.Event != agent.SessionStart {
		err = c.Planner.Plan(entry.Session, entry.Event == agent.SessionEnd || entry.Event == agent.Compaction)
	}
	if err == nil {
		err = entry.Done()
	}
	if err != nil {
		c.jobTries[entry.Job]++
		c.fail(report, entry.Session, err)
		return false
	}
	delete(c.jobTries, entry.Job)
	if skip != "" {
		report.Skip(skip, 1)
	}
	return true
}

// registerSession stores what a job says of its session, and watches the session if it is
// to be read or passed over.
func (c *Capturer) registerSession(job queue.Job) (skip memory.Skip, err error) {
	if !job.Attended && !c.settings().Unattended {
		return memory.SkipUnattended, nil
	}
	if job.Folder == "" {
		head, found, _ := adapters.ReadHead(job.Transcript)
		if !found {
			return memory.SkipNoTranscript, nil
		}
		job.Folder = head.Folder
	}
	first := memory.Session{ID: job.Session, Agent: cmp.Or(job.Agent, memory.ClaudeCode), Folder: absolute(job.Folder), Started: job.Time, Updated: job.Time}
	err = c.withSession(first, first.Folder, func(tx *store.Store, session memory.Session) error {
		if skip, err = c.reasonToSkip(tx, withJob(session, job), false); err != nil || skip == memory.SkipForgotten {
			return err
		}
		if err := tx.SaveAgentEndpoint(session.ID, job.Endpoint); err != nil {
			return err
		}
		if err := tx.SaveSession(withJob(session, job)); err != nil {
			return err
		}
		return watch(tx, session.ID, skip == "" || skip == memory.SkipCaptureOff)
	})
	return skip, err
}

func withJob(session memory.Session, job queue.Job) memory.Session {
	session.Attended = session.Attended || job.Attended
	session.ClientPID = cmp.Or(job.ClientPID, session.ClientPID)
	// A session resumed in another folder is at first given a path that never exists.
	if _, err := adapters.Stat(job.Agent, job.Transcript); err == nil || session.Transcript == "" {
		session.Transcript = job.Transcript
	}
	if job.Event == agent.SessionEnd {
		session.Ended = job.Time
	} else if job.Time.After(session.Ended) {
		session.Ended = time.Time{}
	}
	if job.Time.After(session.Updated) {
		session.Updated = job.Time
	}
	return session
}

// withSession calls fn in a transaction with the stored session, or else with
// the one given, put in a folder's project.
func (c *Capturer) withSession(first memory.Session, folder string, fn func(*store.Store, memory.Session) error) error {
	if _, err := c.store.Session(first.ID); memory.CodeOf(err) == memory.NotFound {
		p, err := c.projects.Ensure(folder)
		if err != nil {
			return err
		}
		first.Project = p.ID
	}
	return c.store.Transact(func(tx *store.Store) error {
		session, err := tx.Session(first.ID)
		if memory.CodeOf(err) == memory.NotFound {
			session, err = first, nil
		}
		if err != nil {
			return err
		}
		return fn(tx, session)
	})
}

// reasonToSkip returns why a session is not to be read, or nothing.
func (c *Capturer) reasonToSkip(s *store.Store, session memory.Session, byHand bool) (memory.Skip, error) {
	if session.Forgotten {
		return memory.SkipForgotten, nil
	}
	p, err := s.Project(session.Project)
	switch settings := c.settings(); {
	case err != nil:
		return "", err
	case p.CaptureOff:
		return memory.SkipCaptureOff, nil
	case !session.Attended && !settings.Unattended:
		return memory.SkipUnattended, nil
	case !settings.Auto && !byHand:
		return memory.SkipManual, nil
	}
	return "", nil
}

// absolute roots a folder that a transcript from another system, or an edited
// one, gives in a form that is not absolute here.
func absolute(folder string) string {
	if filepath.IsAbs(folder) {
		return folder
	}
	rooted, _ := filepath.Abs(filepath.Join(string(filepath.Separator), folder))
	return rooted
}
