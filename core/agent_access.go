package core

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// ReadableProject returns the project that a session in another asks to read, by its name
// or its folder, unless that is sealed. Without a name it returns the session's own.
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

// AgentMemory is Detail as an agent may see it. It finds the memories of the
// ReadableProject and the global ones, except those that are forgotten.
func (c *Core) AgentMemory(from, named, id string) (memory.Detail, error) {
	p, err := c.ReadableProject(from, named)
	if err != nil {
		return memory.Detail{}, err
	}
	d, err := c.Detail(id)
	if err == nil && (d.Project != p.ID && d.Project != memory.Global || d.State == memory.Forgotten) {
		return memory.Detail{}, notInProject(id)
	}
	// The exchanges of a memory that was moved or made global stay private to their project.
	d.Exchanges = slices.DeleteFunc(d.Exchanges, func(e memory.Exchange) bool { return e.Project != p.ID })
	d.Versions, d.Replaced, d.Injections = nil, nil, nil
	return d, err
}

// AgentSources is SearchSources as an agent may use it. It leaves out the exchanges
// that are the source of a memory which the user has forgotten, or which is superseded.
func (c *Core) AgentSources(ctx context.Context, q memory.Query) ([]memory.Exchange, error) {
	found, err := c.SearchSources(ctx, q)
	if err != nil || len(found) == 0 {
		return found, err
	}
	var ids []string
	for _, e := range found {
		ids = append(ids, e.ID)
	}
	citing, err := c.store.Citing(ids)
	return slices.DeleteFunc(found, func(e memory.Exchange) bool {
		return slices.ContainsFunc(citing, func(m memory.Memory) bool {
			retracted := m.State == memory.Forgotten || m.State == memory.Superseded && m.Kind != memory.Progress
			return retracted && slices.Contains(m.Sources, e.ID)
		})
	}), err
}

func notInProject(id string) error {
	return memory.Errorf(memory.NotFound, "This project has no memory with the id %q.", id)
}
