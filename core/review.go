package core

import (
	"slices"

	"jiyi/core/memory"
)

// Arrivals returns the latest memories that await review in a project, or in all
// for "", session by session.
func (c *Core) Arrivals(project string) ([]memory.Arrivals, error) {
	const shown = 50
	waiting, err := c.Memories(memory.Filter{Project: project, State: memory.Active, Unreviewed: true, Limit: shown})
	if err != nil {
		return nil, err
	}
	var groups []memory.Arrivals
	for _, m := range waiting {
		i := slices.IndexFunc(groups, func(g memory.Arrivals) bool {
			return g.Memories[0].Session == m.Session && g.Memories[0].Project == m.Project
		})
		if i < 0 {
			session, err := c.store.Session(m.Session)
			if err != nil && memory.CodeOf(err) != memory.NotFound {
				return nil, err
			}
			i, groups = len(groups), append(groups, memory.Arrivals{Session: session})
		}
		groups[i].Memories = append(groups[i].Memories, m)
	}
	return groups, nil
}
