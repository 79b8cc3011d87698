package core

import (
	"context"

	"jiyi/core/memory"
)

// Recap returns where work stopped in a project's latest sessions that did any.
func (c *Core) Recap(ctx context.Context, project string) ([]memory.Recap, error) {
	return c.RecapOf(ctx, project, memory.Period{})
}

// RecapOf is Recap for the sessions that had a prompt in a period. It returns more
// of them, and their progress even if that has been archived.
func (c *Core) RecapOf(ctx context.Context, project string, period memory.Period) ([]memory.Recap, error) {
	const maxLatest, maxInPeriod = 3, 20
	if err := period.Validate(); err != nil {
		return nil, err
	}
	c.finishReads(ctx, project)
	p, err := c.Project(project)
	if err != nil {
		return nil, err
	}
	limit := maxLatest
	if !period.IsZero() {
		limit = maxInPeriod
	}
	sessions, err := c.store.SessionsWithWork(p.ID, period, limit)
	if err != nil {
		return nil, err
	}
	recaps := make([]memory.Recap, len(sessions))
	for i, session := range sessions {
		recaps[i].Session = session
		if recaps[i].Progress, err = c.progressOf(session.ID, !period.IsZero()); err != nil {
			return nil, err
		}
	}
	return recaps, nil
}

// progressOf returns a session's progress note, or nil if it has none.
func (c *Core) progressOf(session string, evenArchived bool) (*memory.Memory, error) {
	notes, err := c.store.Memories(memory.Filter{Session: session, Kind: memory.Progress})
	for _, note := range notes {
		if note.State != memory.Active && (!evenArchived || note.State == memory.Forgotten) {
			continue
		}
		if note, left, err := c.injector.CurrentProgress(note); left || err != nil {
			return &note, err
		}
	}
	return nil, err
}

// Injections returns the logged injections that match, the latest first.
func (c *Core) Injections(f memory.InjectionFilter) ([]memory.Injection, error) {
	if f.Project != "" {
		project, err := c.Project(f.Project)
		if err != nil {
			return nil, err
		}
		f.Project = project.ID
	}
	if err := c.injections.Flush(); err != nil {
		c.log.Error("write the injection log", "error", err) // what is written can still be read
	}
	return c.store.Injections(f)
}
