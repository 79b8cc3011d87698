package move

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// withholdUnshared is for two projects about to be merged. A remote to which one
// of them sends only receives from then on, if the other has memories that the
// user never agreed to send there. Sharing again shows them first.
func withholdUnshared(tx *store.Store, a, b string) (edits []store.Edit, err error) {
	shares, err := tx.Shares()
	if err != nil {
		return nil, err
	}
	for _, share := range shares {
		other := map[string]string{a: b, b: a}[share.Project]
		if other == "" || !share.Sends {
			continue
		}
		unshared, err := holdsUnshared(tx, other, shares, share.Remote)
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

// holdsUnshared reports whether a project has a memory that is neither on a remote nor meant for it.
func holdsUnshared(tx *store.Store, project string, shares []store.Share, remote string) (bool, error) {
	there := slices.DeleteFunc(slices.Clone(shares), func(s store.Share) bool { return s.Project != project || s.Remote != remote })
	if slices.ContainsFunc(there, func(s store.Share) bool { return s.Sends }) {
		return false, nil
	}
	if len(there) > 0 {
		changed, err := tx.ChangedSinceBase(there[0], true)
		return len(changed) > 0, err
	}
	memories, err := tx.CountMemories(memory.Filter{Project: project})
	return memories > 0, err
}
