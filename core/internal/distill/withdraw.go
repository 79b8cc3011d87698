package distill

import (
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Untouched reports whether a memory is automatic, and the user has never edited,
// pinned, reviewed, moved or restored it. The versions are the memory's.
func Untouched(m memory.Memory, versions []memory.Version) bool {
	automatic := m.Origin == memory.ByRules || m.Origin == memory.ByModel || m.Origin == memory.ByClaude
	return automatic && !m.Protected() && !store.AnyBy(versions, memory.ByUser)
}

// Withdraw supersedes a memory because its extraction is taken back, by
// memory.ByRewind or memory.ByRedistill. Nothing has shown it to be untrue, so
// Save stores a later candidate with its id as if that were new.
func Withdraw(tx *store.Store, m memory.Memory, by memory.Origin) error {
	m.State = memory.Superseded
	_, err := tx.SaveMemory(m, by)
	return err
}

// IsWithdrawn reports whether Withdraw made the latest change to a memory.
func IsWithdrawn(s *store.Store, m memory.Memory) (bool, error) {
	if m.State != memory.Superseded {
		return false, nil
	}
	versions, err := s.Versions(m.ID)
	if err != nil || len(versions) == 0 {
		return false, err
	}
	return versions[0].By == memory.ByRewind || versions[0].By == memory.ByRedistill, nil
}

// FindStored returns the memory with a candidate's id. A withdrawn one is NotFound,
// so an extractor that looks up an id of its own should use this too.
func FindStored(s *store.Store, id string) (memory.Memory, error) {
	m, err := s.Memory(id)
	if err != nil {
		return m, err
	}
	withdrawn, err := IsWithdrawn(s, m)
	if withdrawn {
		return m, memory.Errorf(memory.NotFound, "No memory has the id %q. `jiyi list` shows the ids.", id)
	}
	return m, err
}
