package gitsync

import (
	"slices"

	"jiyi/core/internal/move"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// waitingProjects returns the projects that were received from a remote and have no
// local folder yet.
func waitingProjects(s *store.Store, shares []store.Share, remote string) ([]memory.Project, error) {
	projects, err := s.Projects()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(projects, func(p memory.Project) bool {
		fromRemote := slices.ContainsFunc(shares, func(share store.Share) bool {
			return share.Project == p.ID && share.Remote == remote
		})
		return !isWaiting(p) || p.Sealed || !fromRemote
	}), nil
}

// findWaitingProject returns the only waiting project from a remote that may be the same
// repository as p, unless p has a folder in that remote already. The loose match is
// enough because the user has asked to share p there.
func findWaitingProject(s *store.Store, p memory.Project, remote string) (waiting memory.Project, found bool, err error) {
	shares, err := s.Shares()
	if err != nil {
		return waiting, false, err
	}
	hasRemoteFolder := slices.ContainsFunc(shares, func(share store.Share) bool {
		return share.Project == p.ID && share.Remote == remote && share.Folder != ""
	})
	if len(p.Folders) == 0 || hasRemoteFolder {
		return waiting, false, nil
	}
	candidates, err := waitingProjects(s, shares, remote)
	if err != nil {
		return waiting, false, err
	}
	candidates = slices.DeleteFunc(candidates, func(c memory.Project) bool { return !infoOf(p).mayBeSameRepository(infoOf(c)) })
	if len(candidates) != 1 {
		return waiting, false, nil
	}
	return candidates[0], true, nil
}

// mergeWaitingProjects merges each waiting project into the local project for the same
// repository, if one has appeared since. It does not repeat a merge that the user undid.
func mergeWaitingProjects(tx *store.Store, remote string) error {
	shares, err := tx.Shares()
	if err != nil {
		return err
	}
	enabled := slices.DeleteFunc(slices.Clone(shares), func(s store.Share) bool { return s.Off })
	candidates, err := waitingProjects(tx, enabled, remote)
	if err != nil || len(candidates) == 0 {
		return err
	}
	projects, err := tx.Projects()
	if err != nil {
		return err
	}
	moves, err := tx.Moves()
	if err != nil {
		return err
	}
	local := slices.DeleteFunc(projects, isWaiting)
	for _, waiting := range candidates {
		p, found := onlyMatch(local, infoOf(waiting))
		undoneByUser := func(m memory.Move) bool {
			return m.Undone && slices.ContainsFunc(m.Projects, func(moved memory.ProjectMove) bool { return moved.ID == waiting.ID })
		}
		if !found || !mayReceive(p, shares, remote) || slices.ContainsFunc(moves, undoneByUser) {
			continue
		}
		if err := mergeProject(tx, waiting, p); err != nil {
			return err
		}
	}
	return nil
}

// mergeProject merges a waiting project into p, as a move that can be undone.
func mergeProject(tx *store.Store, waiting, p memory.Project) error {
	plan, err := move.NewMergePlan(tx, waiting, p)
	if err != nil {
		return err
	}
	_, err = plan.Apply()
	return err
}
