package core

import (
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/project"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
)

// Promote is PromoteFor the agent that the memory's project is used with.
func (c *Core) Promote(id, seal string) (memory.Promotion, error) { return c.PromoteFor("", id, seal) }

// PromoteFor returns the change that adds a memory to an agent's instruction file, such
// as CLAUDE.md or AGENTS.md: the project's, or the user's for a global memory. Given
// the Seal of that change, it makes it.
func (c *Core) PromoteFor(name memory.Agent, id, seal string) (memory.Promotion, error) {
	m, err := c.store.MemoryByPrefix(id)
	if err != nil {
		return memory.Promotion{}, err
	}
	if name == "" {
		if name, err = c.store.MostUsedAgent(m.Project); err != nil {
			return memory.Promotion{}, err
		}
	}
	adapter, err := adapters.For(name)
	if err != nil {
		return memory.Promotion{}, err
	}
	change, err := c.promote(m, adapter, seal)
	change.Agent = adapter.Name()
	return change, err
}

func (c *Core) promote(m memory.Memory, adapter agent.InstructionFiles, seal string) (memory.Promotion, error) {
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
