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
	if err := adoptArrivals(tx, r.Remote); err != nil {
		return nil, err
	}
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
		if mayReceive(p, all, r.Remote) {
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

// mayReceive reports whether the user has made no choice that keeps a remote from a project.
func mayReceive(p memory.Project, shares []store.Share, remote string) bool {
	return !p.Sealed && !slices.ContainsFunc(shares, func(s store.Share) bool { return s.Project == p.ID && (s.Remote != remote || s.Off) })
}

// shelfFor returns the key of the one shelf that is a project's, now that the
// user has asked to share it there.
func shelfFor(p memory.Project, shelves map[string]*shelf) string {
	var keys []string
	for key, theirs := range shelves {
		if labelOf(p).resembles(theirs.label) {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}

// resembles reports whether two labels may be one repository's. A clone whose
// remote is a folder has none on its label, so a missing remote counts as agreeing.
func (l label) resembles(other label) bool {
	if l.Remote != "" && other.Remote != "" {
		return l.Remote == other.Remote
	}
	return l.RootCommit != "" && l.RootCommit == other.RootCommit
}

// receiver returns the one project that has a shelf's git evidence, or else a new
// one without folders, which waits in the path wizard.
func receiver(tx *store.Store, s *shelf, projects []memory.Project) (memory.Project, error) {
	if p, found := onlyMatch(projects, s.label); found {
		return p, nil
	}
	return tx.SaveProject(memory.Project{Name: cmp.Or(redact.Text(s.Name), s.key), Remote: redact.Text(s.Remote), RootCommit: s.RootCommit})
}

// onlyMatch returns the project with a label's root commit and remote, if there is just one.
func onlyMatch(projects []memory.Project, theirs label) (memory.Project, bool) {
	same := slices.DeleteFunc(slices.Clone(projects), func(p memory.Project) bool {
		ours := labelOf(p)
		return theirs.RootCommit == "" || ours.RootCommit != theirs.RootCommit || ours.Remote != theirs.Remote
	})
	if len(same) != 1 {
		return memory.Project{}, false
	}
	return same[0], true
}
