package core

import (
	"cmp"
	"slices"

	"jiyi/core/internal/instructions"
	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// standingAt returns what Claude Code itself tells a session in a folder or,
// for "", in the project's own.
func (c *Core) standingAt(project, folder string) *instructions.Text {
	if folder == "" {
		p, _ := c.store.Project(project) // one that is not stored has no folder
		if folder = presentFolder(p); folder == "" {
			return nil
		}
	}
	return c.instructions.At(folder, func() string {
		match, _ := c.projects.Locate(folder) // then the folder stands for itself
		return cmp.Or(match.Root, folder)
	})
}

// presentFolder returns the first of a project's folders that exists, or nothing.
func presentFolder(p memory.Project) string {
	if i := slices.IndexFunc(p.Folders, isFolder); i >= 0 {
		return p.Folders[i]
	}
	return ""
}

// Promote returns the change that adds a memory to its project's CLAUDE.md, or a
// global one to the user's. Given the Seal of that change, it makes it.
func (c *Core) Promote(id, seal string) (memory.Promotion, error) {
	m, err := c.store.MemoryByPrefix(id)
	if err != nil {
		return memory.Promotion{}, err
	}
	if m.Project == memory.Global {
		return instructions.Promote(m, claudecode.ConfigDir(), seal)
	}
	p, err := c.store.Project(m.Project)
	if err != nil {
		return memory.Promotion{}, err
	}
	folder := presentFolder(p)
	if folder == "" {
		return memory.Promotion{}, memory.Errorf(memory.Conflict, "The project %s has no folder on this machine. Link it in the path wizard of `jiyi ui` first.", p.Name)
	}
	return instructions.Promote(m, folder, seal)
}
