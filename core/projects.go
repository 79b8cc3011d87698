package core

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// unsaved is the id of a folder's project before anything is stored in it.
const unsaved = "unsaved"

// Project returns a project. For a folder that jiyi has not met, that is a blank
// one, in which every search finds nothing.
func (c *Core) Project(name string) (memory.Project, error) {
	if !filepath.IsAbs(name) {
		return c.store.Project(name)
	}
	p, err := c.projects.Find(name)
	if memory.CodeOf(err) != memory.NotFound {
		return p, err
	}
	if !isFolder(name) {
		return p, memory.Errorf(memory.NotFound, "%s is not a folder, nor one that jiyi knows. `jiyi projects` lists those.", name)
	}
	return memory.Project{ID: unsaved, Name: filepath.Base(name)}, nil
}

// ensureProject is Project for one that is about to be written to.
func (c *Core) ensureProject(name string) (memory.Project, error) {
	p, err := c.Project(name)
	if err != nil || !filepath.IsAbs(name) {
		return p, err
	}
	return c.projects.Ensure(name)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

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

// MarkProject makes a folder the root of a project, which claims what is below it.
func (c *Core) MarkProject(folder string) (memory.Project, error) {
	return c.projects.Mark(folder)
}

// UnmarkProject undoes MarkProject for the root that claims a folder.
func (c *Core) UnmarkProject(folder string) (memory.Project, error) {
	return c.projects.Unmark(folder)
}
