package gitsync

import (
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// ResolveConflict ends the conflict between a memory that was set aside and the one that
// it conflicts with. The one with the id winner supersedes the other, and takes
// over its pin. With any other winner, both stay. tx must be a transaction.
func ResolveConflict(tx *store.Store, setAside, winner string) error {
	aside, err := tx.Memory(setAside)
	if err != nil {
		return err
	}
	kept, err := tx.Memory(aside.ConflictsWith)
	if err != nil {
		return memory.Errorf(memory.Conflict, "That conflict has already been resolved.")
	}
	aside.ConflictsWith = ""
	for _, m := range []memory.Memory{aside, kept} {
		if m.ID == winner {
			m.Pinned = aside.Pinned || kept.Pinned
		} else if winner == aside.ID || winner == kept.ID {
			m.State, m.SupersededBy = memory.Superseded, winner
		}
		m.Reviewed = true
		if _, err := tx.SaveMemory(m, memory.ByUser); err != nil {
			return err
		}
	}
	return nil
}
