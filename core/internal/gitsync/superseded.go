package gitsync

import (
	"maps"
	"slices"
	"strings"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Each memory's status is merged by itself, so two machines can between them take a
// memory and its successor out of use, although each meant to keep one of the two.
// This file puts such memories back in use.

// recordRetirement notes that the remote takes an active memory out of use, if state does so.
func (r *remoteSync) recordRetirement(m memory.Memory, state memory.State) {
	if m.State == memory.Active && state != memory.Active {
		r.retired[m.ID] = true
	}
}

// checkSuperseded reactivates the superseded memories that nothing replaces after the
// pull, and reports the pinned ones that the remote has replaced.
func (r *remoteSync) checkSuperseded() error {
	activeInRemote := func(id string) bool {
		return slices.ContainsFunc(r.projects, func(p *projectSync) bool {
			return strings.HasPrefix(p.bases[id].StateDigest, string(memory.Active))
		})
	}
	defer clear(r.retired)
	for _, p := range r.projects {
		if err := r.store.Transact(func(tx *store.Store) error { return p.reactivateUnreplaced(tx, activeInRemote) }); err != nil {
			return err
		}
	}
	return nil
}

func (p *projectSync) reactivateUnreplaced(tx *store.Store, activeInRemote func(id string) bool) error {
	if !p.sendsNew { // the project's first folder has had its turn
		return nil
	}
	superseded, err := tx.Memories(memory.Filter{Project: p.project.ID, State: memory.Superseded})
	if err != nil {
		return err
	}
	firstOfCycle := findCycles(superseded)
	for _, m := range superseded {
		first, inCycle := firstOfCycle[m.ID]
		// One of the two was retired by the remote, and the other by a change that is not sent yet.
		concurrent := p.retired[m.ID] && activeInRemote(m.SupersededBy) || activeInRemote(m.ID) && p.retired[m.SupersededBy]
		switch {
		case first == m.ID:
			m.ConflictsWith = ""
		case inCycle:
			m.ConflictsWith = first // so that Review asks
			p.counts().Conflicts++
		case concurrent && isDiscarded(tx, m.SupersededBy):
			m.Reviewed = false
		default:
			if m.Pinned && p.retired[m.ID] {
				p.counts().Unpinned++
			}
			continue
		}
		m.State, m.SupersededBy = memory.Active, ""
		if _, err := tx.SaveMemory(m, memory.BySync); err != nil {
			return err
		}
	}
	return nil
}

// isDiscarded reports whether a memory is out of use, with no successor.
func isDiscarded(tx *store.Store, id string) bool {
	m, err := tx.Memory(id)
	return err == nil && (m.State == memory.Archived || m.State == memory.Forgotten)
}

// findCycles finds the memories whose chain of successors leads back to themselves. It
// returns, by id, the lowest id of the cycle that each is in.
func findCycles(superseded []memory.Memory) map[string]string {
	successors := map[string]string{}
	for _, m := range superseded {
		successors[m.ID] = m.SupersededBy
	}
	firstOfCycle := map[string]string{}
	for _, id := range slices.Collect(maps.Keys(successors)) {
		var chain []string
		for successors[id] != "" {
			next := successors[id]
			delete(successors, id) // so that no memory is walked twice
			chain, id = append(chain, id), next
		}
		if start := slices.Index(chain, id); start >= 0 {
			first := slices.Min(chain[start:])
			for _, member := range chain[start:] {
				firstOfCycle[member] = first
			}
		}
	}
	return firstOfCycle
}
