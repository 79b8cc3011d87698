package move

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// pauseSending prepares two projects for a merge. If one sends to a remote, and the other
// has memories that the user never agreed to send there, that share becomes receive-only.
// Sharing again shows the user those memories first.
func pauseSending(tx *store.Store, a, b string) (edits []store.Edit, err error) {
	shares, err := tx.Shares()
	if err != nil {
		return nil, err
	}
	for _, share := range shares {
		other := map[string]string{a: b, b: a}[share.Project]
		if other == "" || !share.Sends {
			continue
		}
		unshared, err := hasUnsharedMemories(tx, other, shares, share.Remote)
		if err != nil {
			return nil, err
		}
		if unshared {
			if edits, err = tx.StopSending(edits, share); err != nil {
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
