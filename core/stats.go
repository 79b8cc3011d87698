package core

import (
	"context"

	"jiyi/core/internal/capture"
	"jiyi/core/memory"
)

// Stats describes a project and the store around it.
func (c *Core) Stats(ctx context.Context, project string) (memory.Stats, error) {
	c.applyModelSetting()
	stats := memory.Stats{StorePath: c.store.Dir(), StoreBytes: c.store.Size(), Model: c.index.Status(ctx)}
	p, err := c.Project(project)
	if err != nil {
		return stats, err
	}
	stats.ProjectName = p.Name
	if err := c.injections.Flush(); err != nil {
		return stats, err
	}
	if stats.Project, err = c.store.Counts(p.ID); err != nil {
		return stats, err
	}
	if stats.All, err = c.store.Counts(""); err != nil {
		return stats, err
	}
	if stats.Distiller, err = c.Distiller(); err != nil {
		return stats, err
	}
	projects, err := c.store.Projects()
	if err != nil {
		return stats, err
	}
	captures, err := c.store.Activity(capture.Task, "")
	stats.Projects, stats.LastCapture = len(projects), captures.Succeeded
	return stats, err
}
