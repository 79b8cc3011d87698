package gitsync

import (
	"slices"

	"jiyi/core/internal/move"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// arrivalsFrom returns the projects that a remote brought and that still wait for a folder.
func arrivalsFrom(s *store.Store, shares []store.Share, remote string) ([]memory.Project, error) {
	projects, err := s.Projects()
	return slices.DeleteFunc(projects, func(p memory.Project) bool {
		brought := func(share store.Share) bool { return share.Project == p.ID && share.Remote == remote }
		return !waiting(p) || p.Sealed || !slices.ContainsFunc(shares, brought)
	}), err
}

// arrivalOf returns the one waiting project that is p's own shelf of a remote, if
// p has no other there. It goes by what shelfFor accepts, as the user has asked.
func arrivalOf(s *store.Store, p memory.Project, remote string) (arrival memory.Project, found bool, err error) {
	shares, err := s.Shares()
	shelved := func(share store.Share) bool {
		return share.Project == p.ID && share.Remote == remote && share.Shelf != ""
	}
	if err != nil || len(p.Folders) == 0 || slices.ContainsFunc(shares, shelved) {
		return arrival, false, err
	}
	arrivals, err := arrivalsFrom(s, shares, remote)
	arrivals = slices.DeleteFunc(arrivals, func(a memory.Project) bool { return !labelOf(p).resembles(labelOf(a)) })
	if len(arrivals) != 1 {
		return arrival, false, err
	}
	return arrivals[0], true, err
}

// adoptArrivals gives each waiting project to the repository that has turned up
// since, as receiver would have, had that come first. What the user has taken
// back stays apart.
func adoptArrivals(tx *store.Store, remote string) error {
	shares, err := tx.Shares()
	if err != nil {
		return err
	}
	arrivals, err := arrivalsFrom(tx, slices.DeleteFunc(slices.Clone(shares), func(s store.Share) bool { return s.Off }), remote)
	if err != nil || len(arrivals) == 0 {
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
	for _, arrival := range arrivals {
		p, found := onlyMatch(slices.DeleteFunc(slices.Clone(projects), waiting), labelOf(arrival))
		takenBack := func(m memory.Move) bool {
			return m.Undone && slices.ContainsFunc(m.Projects, func(moved memory.ProjectMove) bool { return moved.ID == arrival.ID })
		}
		if !found || !mayReceive(p, shares, remote) || slices.ContainsFunc(moves, takenBack) {
			continue
		}
		if err := adopt(tx, arrival, p); err != nil {
			return err
		}
	}
	return nil
}

// adopt merges a waiting project into p, as a move that can be undone.
func adopt(tx *store.Store, arrival, p memory.Project) error {
	plan, err := move.NewMergePlan(tx, arrival, p)
	if err == nil {
		_, err = plan.Apply()
	}
	return err
}
