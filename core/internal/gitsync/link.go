package gitsync

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jiyi/core/internal/project"
	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// link assigns a remote folder to each of this remote's shares, and creates a receive-only
// share for each remaining folder. It returns the remote's shares.
func (r *remoteSync) link(tx *store.Store, folders map[string]*remoteProject) ([]store.Share, error) {
	if err := mergeWaitingProjects(tx, r.Remote); err != nil {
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
	unlinked := maps.Clone(folders)
	delete(unlinked, memory.Global) // global memories are linked only when the user asks
	for _, share := range ours {
		delete(unlinked, share.Folder)
	}

	for i, share := range ours {
		if folders[share.Folder] != nil {
			continue
		}
		p, err := tx.Project(share.Project)
		if err != nil {
			return nil, err
		}
		ours[i].Folder = cmp.Or(matchingKey(p, unlinked), share.Folder, newKey(p))
		delete(unlinked, ours[i].Folder)
	}
	for _, key := range slices.Sorted(maps.Keys(unlinked)) {
		p, err := receivingProject(tx, unlinked[key], projects)
		if err != nil {
			return nil, err
		}
		if mayReceive(p, all, r.Remote) {
			ours = append(ours, store.Share{ID: memory.NewID(), Project: p.ID, Remote: r.Remote, Folder: key})
		}
	}
	for _, share := range ours {
		if err := tx.SaveShare(share); err != nil {
			return nil, err
		}
	}
	return ours, nil
}

// mayReceive reports whether a project may receive from a remote without being asked to.
// It may not if it is sealed, was unshared, or is shared through another remote.
func mayReceive(p memory.Project, shares []store.Share, remote string) bool {
	optedOut := slices.ContainsFunc(shares, func(s store.Share) bool {
		return s.Project == p.ID && (s.Remote != remote || s.Off)
	})
	return !p.Sealed && !optedOut
}

// matchingKey returns the key of the only remote project that may be the same
// repository as p, or "".
func matchingKey(p memory.Project, folders map[string]*remoteProject) string {
	var keys []string
	for key, theirs := range folders {
		if infoOf(p).mayBeSameRepository(theirs.projectInfo) {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 {
		return ""
	}
	return keys[0]
}

// mayBeSameRepository is true for the same repository, and also if only the remotes agree,
// or only the root commits and either has no remote, as when its origin is a local folder.
func (info projectInfo) mayBeSameRepository(other projectInfo) bool {
	if info.Remote != "" && other.Remote != "" {
		return strings.EqualFold(info.Remote, other.Remote) || info.isSameRepository(other)
	}
	return info.RootCommit != "" && info.RootCommit == other.RootCommit
}

func (info projectInfo) isSameRepository(other projectInfo) bool {
	return info.RootCommit != "" && info.RootCommit == other.RootCommit && project.SameRemotePath(info.Remote, other.Remote)
}

// receivingProject returns the only local project with the same root commit and remote.
// Otherwise it creates a waiting project, which the user can later give a folder.
func receivingProject(tx *store.Store, theirs *remoteProject, projects []memory.Project) (memory.Project, error) {
	if p, found := onlyMatch(projects, theirs.projectInfo); found {
		return p, nil
	}
	return tx.SaveProject(memory.Project{
		Name:       cmp.Or(redact.Text(theirs.Name), theirs.key),
		Remote:     redact.Text(theirs.Remote),
		RootCommit: theirs.RootCommit,
	})
}

// onlyMatch returns the project with the same root commit and remote, if there is just one.
func onlyMatch(projects []memory.Project, theirs projectInfo) (memory.Project, bool) {
	same := slices.DeleteFunc(slices.Clone(projects), func(p memory.Project) bool { return !infoOf(p).isSameRepository(theirs) })
	if len(same) != 1 {
		return memory.Project{}, false
	}
	return same[0], true
}
