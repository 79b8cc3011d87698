package core

import (
	"context"
	"slices"
	"strings"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// Projects returns every project, the most recently active first.
func (c *Core) Projects() ([]memory.ProjectSummary, error) {
	projects, err := c.store.Projects()
	if err != nil {
		return nil, err
	}
	summaries := make([]memory.ProjectSummary, len(projects))
	for i, p := range projects {
		if summaries[i], err = c.store.Summarize(p); err != nil {
			return nil, err
		}
		summaries[i].Missing = project.Missing(p)
	}
	slices.SortStableFunc(summaries, func(a, b memory.ProjectSummary) int { return b.LastActive.Compare(a.LastActive) })
	return summaries, nil
}

// ProjectsByName returns every project, without the counting that Projects does.
func (c *Core) ProjectsByName() ([]memory.Project, error) { return c.store.Projects() }

// UpdateProject changes a project's name, switches or tuning.
func (c *Core) UpdateProject(name string, update memory.ProjectUpdate) (p memory.Project, err error) {
	if p, err = c.ensureProject(name); err != nil {
		return p, err
	}
	if update.CaptureOff != nil && *update.CaptureOff != p.CaptureOff {
		for _, folder := range p.Folders { // what has been said so far falls under the old setting
			c.awaitReads(context.Background(), folder, toolReadWait)
		}
	}
	err = c.store.Transact(func(tx *store.Store) error {
		if p, err = tx.Project(p.ID); err != nil {
			return err
		}
		p = update.Apply(p)
		if p.Name = strings.Join(strings.Fields(p.Name), " "); p.Name == "" {
			return memory.Errorf(memory.Invalid, "A project needs a name.")
		}
		if err := validateTuning(config.Default().Tuning().With(p.Overrides)); err != nil {
			return err
		}
		p, err = tx.SaveProject(p)
		return err
	})
	return p, err
}

// MarkProject makes a folder the root of a project, which includes every folder below it.
func (c *Core) MarkProject(folder string) (memory.Project, error) {
	return c.projects.Mark(folder)
}

// UnmarkProject undoes MarkProject for the root that claims a folder.
func (c *Core) UnmarkProject(folder string) (memory.Project, error) {
	return c.projects.Unmark(folder)
}
