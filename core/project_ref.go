package core

import (
	"os"
	"path/filepath"

	"jiyi/core/memory"
)

// projectRef is a caller's way to name a project: by its id or by a folder in it.
// Exported methods take it as a string, and parseProjectRef alone tells the two apart.
type projectRef struct{ id, folder string }

func parseProjectRef(ref string) projectRef {
	if filepath.IsAbs(ref) {
		return projectRef{folder: ref}
	}
	return projectRef{id: ref}
}

// Project returns the project with an id, or that of an absolute folder. For a folder
// in which nothing is stored yet, it returns a memory.EmptyProject.
func (c *Core) Project(idOrFolder string) (memory.Project, error) {
	ref := parseProjectRef(idOrFolder)
	if ref.folder == "" {
		return c.store.Project(ref.id)
	}
	return c.projectAt(ref.folder)
}

func (c *Core) projectAt(folder string) (memory.Project, error) {
	p, err := c.projects.Find(folder)
	if memory.CodeOf(err) != memory.NotFound {
		return p, err
	}
	if !isFolder(folder) {
		return p, memory.Errorf(memory.NotFound, "%s is not a folder, and no project has that path. `jiyi projects` lists the known folders.", folder)
	}
	return memory.EmptyProject(filepath.Base(folder)), nil
}

// ensureProject is Project for a write: it creates a folder's project if there is none.
func (c *Core) ensureProject(idOrFolder string) (memory.Project, error) {
	p, err := c.Project(idOrFolder)
	folder := parseProjectRef(idOrFolder).folder
	if err != nil || folder == "" {
		return p, err
	}
	return c.projects.Ensure(folder)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
