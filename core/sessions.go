package core

import (
	"context"

	"jiyi/core/memory"
)

// Recap returns where work stopped in a project's latest sessions that did any.
func (c *Core) Recap(ctx context.Context, project string) ([]memory.Recap, error) {
	const shown, searched = 3, 30
	c.finishReads(ctx, project)
	p, err := c.Project(project)
	if err != nil {
		return nil, err
	}
	sessions, err := c.store.Sessions(p.ID, searched, 0)
	if err != nil {
		return nil, err
	}
	recaps := []memory.Recap{}
	for _, session := range sessions {
		progress, err := c.store.Memories(memory.Filter{Session: session.ID, Kind: memory.Progress, State: memory.Active, Limit: 1})
		if err != nil {
			return nil, err
		}
		if len(progress) > 0 {
			recaps = append(recaps, memory.Recap{Session: session, Progress: &progress[0]})
		} else if session.Title != "" {
			recaps = append(recaps, memory.Recap{Session: session})
		}
	}
	return recaps[:min(len(recaps), shown)], nil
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
