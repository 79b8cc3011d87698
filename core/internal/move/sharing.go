package move

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// sharesToPause returns the shares that must become receive-only when projects are merged
// into the one with the id target: those that would send memories which the user never
// agreed to send there. Sharing again shows the user those memories first.
func (p *Plan) sharesToPause(target string) (paused []store.Share, err error) {
	shares, err := p.store.Shares()
	if err != nil {
		return nil, err
	}
	for _, share := range shares {
		if !share.Sends || p.finalID(share.Project) != target {
			continue
		}
		for _, other := range p.projects {
			if p.finalID(other.ID) != target {
				continue
			}
			unshared, err := hasUnsharedMemories(p.store, other.ID, shares, share.Remote)
			if err != nil {
				return nil, err
			}
			if unshared {
				paused = append(paused, share)
				break
			}
		}
	}
	return paused, nil
}

// pauseSending makes the sharesToPause of every merge receive-only. It must run while
// the projects are still apart.
func (p *Plan) pauseSending() (edits []store.Edit, err error) {
	for _, s := range p.steps {
		if s.into == "" {
			continue
		}
		paused, err := p.sharesToPause(p.finalID(s.into))
		if err != nil {
			return nil, err
		}
		for _, share := range paused {
			if edits, err = p.store.StopSending(edits, share); err != nil {
				return nil, err
			}
		}
	}
	return edits, nil
}

// hasUnsharedMemories reports whether a project has a memory that is not on a remote,
// and would not be sent there by the next sync.
func hasUnsharedMemories(tx *store.Store, project string, shares []store.Share, remote string) (bool, error) {
	sameRemote := slices.DeleteFunc(slices.Clone(shares), func(s store.Share) bool { return s.Project != project || s.Remote != remote })
	if slices.ContainsFunc(sameRemote, func(s store.Share) bool { return s.Sends }) {
		return false, nil
	}
	if len(sameRemote) > 0 {
		changed, err := tx.ChangedSinceBase(sameRemote[0], true)
		return len(changed) > 0, err
	}
	memories, err := tx.CountMemories(memory.Filter{Project: project})
	return memories > 0, err
}
