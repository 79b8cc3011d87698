package gitsync

import (
	"cmp"
	"maps"
	"slices"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// link gives each of this remote's shares a shelf, and each shelf a share where
// it may have one. It returns the shares.
func (r *round) link(tx *store.Store, shelves map[string]*shelf) ([]store.Share, error) {
	all, err := tx.Shares()
	if err != nil {
		return nil, err
	}
	projects, err := tx.Projects()
	if err != nil {
		return nil, err
	}
	ours := slices.DeleteFunc(slices.Clone(all), func(s store.Share) bool { return s.Remote != r.Remote })
	free := maps.Clone(shelves)
	delete(free, memory.Global) // only the user's own choice links that one
	for _, share := range ours {
		delete(free, share.Shelf)
	}

	for i, share := range ours {
		if shelves[share.Shelf] != nil {
			continue
		}
		p, err := tx.Project(share.Project)
		if err != nil {
			return nil, err
		}
		ours[i].Shelf = cmp.Or(shelfFor(p, free), share.Shelf, newKey(p))
		delete(free, ours[i].Shelf)
	}
	for _, key := range slices.Sorted(maps.Keys(free)) {
		p, err := receiver(tx, free[key], projects)
		if err != nil {
			return nil, err
		}
		chosen := func(s store.Share) bool { return s.Project == p.ID && (s.Remote != r.Remote || s.Off) }
		if !p.Sealed && !slices.ContainsFunc(all, chosen) {
			ours = append(ours, store.Share{ID: memory.NewID(), Project: p.ID, Remote: r.Remote, Shelf: key})
		}
	}
	for _, share := range ours {
		if err := tx.SaveShare(share); err != nil {
			return nil, err
		}
	}
	return ours, nil
}

// shelfFor returns the key of the one shelf that is a project's, now that the
// user has asked to share it there. A clone whose remote is a folder has none on
// its label, so a missing remote counts as agreeing.
func shelfFor(p memory.Project, shelves map[string]*shelf) string {
	ours := labelOf(p)
	var keys []string
	for key, theirs := range shelves {
		agree := ours.Remote == "" || theirs.Remote == ""
		sameRemote := ours.Remote != "" && ours.Remote == theirs.Remote
		if sameRemote || agree && ours.RootCommit != "" && ours.RootCommit == theirs.RootCommit {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}

// receiver returns the one project that has a shelf's git evidence, or else a new
// one without folders, which waits in the path wizard.
func receiver(tx *store.Store, s *shelf, projects []memory.Project) (memory.Project, error) {
	same := slices.DeleteFunc(slices.Clone(projects), func(p memory.Project) bool {
		ours := labelOf(p)
		return s.RootCommit == "" || ours.RootCommit != s.RootCommit || ours.Remote != s.Remote
	})
	if len(same) == 1 {
		return same[0], nil
	}
	return tx.SaveProject(memory.Project{Name: cmp.Or(redact.Text(s.Name), s.key), Remote: redact.Text(s.Remote), RootCommit: s.RootCommit})
}
