package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Predecessors returns the latest few memories of its project that m has superseded.
func (s *Store) Predecessors(m memory.Memory) ([]memory.Memory, error) {
	const maxPredecessors = 20
	where := dbx.HashExp{"project": m.Project, "state": memory.Superseded, "superseded_by": m.ID}
	return selectAll[memoryRow](s.selectMemories().Where(where).OrderBy("updated DESC").Limit(maxPredecessors))
}
