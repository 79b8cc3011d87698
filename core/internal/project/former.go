package project

import (
	"slices"

	"jiyi/core/memory"
)

// Old transcripts, exports and auto memory go on naming a project as it was before a move
// or a merge. The log of moves says where it is now.

// movesInForce returns what the logged moves that are not undone did, the oldest first.
func (r *Resolver) movesInForce() ([]memory.ProjectMove, error) {
	moves, err := r.store.Moves()
	var changes []memory.ProjectMove
	for _, m := range slices.Backward(moves) {
		if !m.Undone {
			changes = append(changes, m.Projects...)
		}
	}
	return changes, err
}

// CurrentID returns the id of the project that one has been merged into, or else id itself.
func (r *Resolver) CurrentID(id string) (string, error) {
	changes, err := r.movesInForce()
	for _, change := range changes {
		if change.ID == id && change.Into != nil {
			id = change.Into.ID
		}
	}
	return id, err
}

// FormerFolders returns the folders that projects have been moved from.
func (r *Resolver) FormerFolders() ([]string, error) {
	changes, err := r.movesInForce()
	var folders []string
	for _, change := range changes {
		for _, folder := range change.Folders {
			if folder.From != "" {
				folders = append(folders, folder.From)
			}
		}
	}
	return folders, err
}

// findFormer returns the project that has been moved away from a folder which is gone.
func (r *Resolver) findFormer(dir string) (Match, error) {
	if !isGone(dir) {
		return Match{}, nil
	}
	changes, err := r.movesInForce()
	if err != nil {
		return Match{}, err
	}
	now := dir
	for _, change := range changes {
		for _, folder := range change.Folders {
			now, _ = rebase(now, folder.From, folder.To)
		}
	}
	if now == dir {
		return Match{}, nil
	}
	return r.findKnown(now, repositoryOf(now, r.home))
}
