package core

import (
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/agent/adapters"
)

// Promote returns the change that adds a memory to its project's CLAUDE.md, or a
// global one to the user's. Called with that change's digest, it applies the change.
func (c *Core) Promote(id, seal string) (memory.Promotion, error) {
	m, err := c.store.MemoryByPrefix(id)
	if err != nil {
		return memory.Promotion{}, err
	}
	adapter, err := adapters.For(memory.ClaudeCode)
	if err != nil {
		return memory.Promotion{}, err
	}
	if m.Project == memory.Global {
		return instructions.Promote(m, adapter.InstructionFile(""), seal)
	}
	p, err := c.store.Project(m.Project)
	if err != nil {
		return memory.Promotion{}, err
	}
	folder := project.PresentFolder(p)
	if folder == "" {
		return memory.Promotion{}, memory.Errorf(memory.Conflict, "The project %s has no folder on this machine. Link it in the path wizard of `jiyi ui` first.", p.Name)
	}
	return instructions.Promote(m, adapter.InstructionFile(folder), seal)
}
