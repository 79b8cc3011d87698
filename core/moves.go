package core

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiyi/core/internal/move"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// Move changes projects' folders in one transaction, or with Preview says what
// it would change.
func (c *Core) Move(ctx context.Context, request memory.MoveRequest) (made memory.Move, err error) {
	if !request.Preview {
		// Queued jobs and unsaved log entries still name the old folders.
		if _, err := c.capture.Drain(ctx); err != nil {
			return made, err
		}
		if err := c.injections.Flush(); err != nil {
			return made, err
		}
	}
	if request.Links, err = c.resolveLinks(request.Links); err != nil {
		return made, err
	}
	err = c.store.Transact(func(tx *store.Store) error {
		plan, err := move.NewPlan(tx, request)
		if err != nil {
			return err
		}
		if made, err = plan.Describe(); err != nil || request.Preview {
			return err
		}
		if made.MergesMemories() && !request.Merge {
			return memory.Errorf(memory.Conflict, "The destination already has a project with memories. Agree to merge the two, or choose another folder.")
		}
		made, err = plan.Apply()
		return err
	})
	if err == nil && !request.Preview {
		c.tidyMerged(ctx, made)
	}
	return made, err
}

// tidyMerged keeps the two halves of a merged project from repeating or contradicting
// each other. If that fails, the move stands, and the next run of tidying catches up.
func (c *Core) tidyMerged(ctx context.Context, made memory.Move) {
	for _, target := range mergeTargets(made) {
		if err := tidy.AfterMerge(ctx, c.store, target); err != nil {
			c.log.Error("tidy a merged project", "error", err)
		}
	}
}

// mergeTargets returns the ids of the projects that a move merges others into.
func mergeTargets(m memory.Move) (ids []string) {
	for _, p := range m.Projects {
		if p.Into != nil && !slices.Contains(ids, p.Into.ID) {
			ids = append(ids, p.Into.ID)
		}
	}
	return ids
}

// resolveLinks names each project by its id, and each folder by the root to
// which a session in it would belong.
func (c *Core) resolveLinks(links []memory.Link) ([]memory.Link, error) {
	resolved := make([]memory.Link, len(links))
	for i, link := range links {
		p, err := c.projectCalled(link.Project)
		if err != nil {
			return nil, err
		}
		folder, err := move.LocalFolder(link.Folder)
		if err != nil {
			return nil, err
		}
		match, err := c.projects.Locate(folder)
		if err != nil {
			return nil, err
		}
		if !p.Marked {
			folder = match.Root
		}
		resolved[i] = memory.Link{Project: p.ID, Folder: folder}
	}
	return resolved, nil
}

// projectCalled finds a project by one of its folders, its name or its id.
func (c *Core) projectCalled(name string) (memory.Project, error) {
	if filepath.IsAbs(name) {
		if p, err := c.store.ProjectAt(project.Canonical(name)); err == nil {
			return p, nil // even if the folder is now part of another project
		}
		return c.projects.Find(name)
	}
	projects, err := c.store.Projects()
	if err != nil {
		return memory.Project{}, err
	}
	projects = slices.DeleteFunc(projects, func(p memory.Project) bool {
		return p.Name != name && p.ID != name && memory.ShortID(p.ID) != name && !slices.Contains(p.Folders, name)
	})
	if strays := slices.DeleteFunc(slices.Clone(projects), func(p memory.Project) bool { return !isStray(p) }); len(strays) > 0 {
		projects = strays // a namesake that has its folder is not the one to link
	}
	switch len(projects) {
	case 0:
		return memory.Project{}, memory.Errorf(memory.NotFound, "jiyi knows no project %s. `jiyi projects` lists them.", name)
	case 1:
		return projects[0], nil
	}
	var ids []string
	for _, p := range projects {
		ids = append(ids, memory.ShortID(p.ID))
	}
	return memory.Project{}, memory.Errorf(memory.Invalid, "More than one project is called %s. Give its folder, or one of these ids: %s.", name, strings.Join(ids, ", "))
}

func isStray(p memory.Project) bool { return len(p.Folders) == 0 || project.Missing(p) }

// Moves returns the logged moves, the latest first.
func (c *Core) Moves() ([]memory.Move, error) { return c.store.Moves() }

// UndoMove undoes a move, or for "" the latest one that has not been undone.
func (c *Core) UndoMove(ctx context.Context, id string) (undone memory.Move, err error) {
	if _, err := c.capture.Drain(ctx); err != nil {
		return undone, err
	}
	if err := c.injections.Flush(); err != nil {
		return undone, err
	}
	err = c.store.Transact(func(tx *store.Store) error {
		if undone, err = move.Undo(tx, id); err != nil {
			return err
		}
		for _, target := range mergeTargets(undone) {
			if err := tidy.AfterSplit(tx, target, undone.Created); err != nil {
				return err
			}
		}
		return nil
	})
	return undone, err
}

// Orphans returns the projects that have no folder on this machine, and where a
// search of a few seconds suggests that they went.
func (c *Core) Orphans(ctx context.Context) (memory.Orphans, error) {
	const searchTime = 8 * time.Second
	found := memory.Orphans{Projects: []memory.OrphanProject{}}
	summaries, err := c.Projects()
	var strays []memory.Project
	var known []string
	for _, p := range summaries {
		if isStray(p.Project) {
			strays, found.Projects = append(strays, p.Project), append(found.Projects, memory.OrphanProject{ProjectSummary: p})
		} else if root := c.projects.EnclosingRoot(p.Project); root != "" && p.Memories > 0 {
			lead := memory.FolderMatch{Folder: root, Likeness: memory.Encloses}
			found.Projects = append(found.Projects, memory.OrphanProject{ProjectSummary: p, Leads: []memory.FolderMatch{lead}})
		} else {
			known = append(known, p.Folders...)
		}
	}
	if len(strays) == 0 {
		return found, err
	}
	ctx, cancel := context.WithTimeout(ctx, searchTime)
	defer cancel()
	leads := move.Search(ctx, c.projects, strays, known)
	for i, stray := range found.Projects {
		if stray.Leads == nil {
			found.Projects[i].Leads = append([]memory.FolderMatch{}, leads[stray.ID]...)
		}
	}
	found.Rule = move.CommonRule(found.Projects, known)
	return found, nil
}
