package core

import (
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// ReadableProject returns the project that a session in another asks to read, by its name
// or its folder, unless that is sealed. Naming none is staying at home.
func (c *Core) ReadableProject(from, named string) (memory.Project, error) {
	own, err := c.Project(from)
	if err != nil || named == "" {
		return own, err
	}
	other, err := c.projectNamed(named)
	if err == nil && other.Sealed && other.ID != own.ID {
		return memory.Project{}, memory.Errorf(memory.Invalid, "The project %s is sealed, so no other project can read it.", named)
	}
	return other, err
}

func (c *Core) projectNamed(name string) (memory.Project, error) {
	if strings.HasPrefix(name, "~") || filepath.IsAbs(name) {
		return c.projects.Find(c.home.Resolve(name))
	}
	projects, err := c.store.Projects()
	if err != nil {
		return memory.Project{}, err
	}
	projects = slices.DeleteFunc(projects, func(p memory.Project) bool { return !strings.EqualFold(p.Name, name) })
	if len(projects) != 1 {
		return memory.Project{}, memory.Errorf(memory.NotFound, "%d projects are named %q. Give its absolute folder instead.", len(projects), name)
	}
	return projects[0], nil
}

// AgentMemory is Detail for Claude on a visit. It finds the visited project's
// memories and the global ones, and nothing that the user had forgotten.
func (c *Core) AgentMemory(from, named, id string) (memory.Detail, error) {
	p, err := c.ReadableProject(from, named)
	if err != nil {
		return memory.Detail{}, err
	}
	d, err := c.Detail(id)
	if err == nil && (d.Project != p.ID && d.Project != memory.Global || d.State == memory.Forgotten) {
		return memory.Detail{}, notInProject(id)
	}
	// A memory that was moved or made global leaves its conversation behind.
	d.Exchanges = slices.DeleteFunc(d.Exchanges, func(e memory.Exchange) bool { return e.Project != p.ID })
	d.Versions, d.Replaced, d.Injections = nil, nil, nil
	return d, err
}

func notInProject(id string) error {
	return memory.Errorf(memory.NotFound, "This project has no memory with the id %q.", id)
}
