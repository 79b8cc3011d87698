package project

import (
	"slices"

	"jiyi/core/memory"
)

// findMoved returns the project that has the repository's identity and whose folders
// are all gone, if there is exactly one.
func (r *Resolver) findMoved(repo repository, projects []memory.Project) (memory.Project, bool) {
	if repo.gitDir == "" {
		return memory.Project{}, false
	}
	var same []memory.Project
	for _, p := range projects {
		if p.RootCommit != "" && Missing(p) && r.identities.get(repo.gitDir).isSameRepository(identityOf(p)) {
			same = append(same, p)
		}
	}
	if len(same) != 1 {
		return memory.Project{}, false
	}
	return same[0], true
}

// movedProjects returns the projects that the move changes, with their new folders:
// the repository's own project, and those of the marked folders inside it.
func (m Move) movedProjects(projects []memory.Project) []memory.Project {
	var moved []memory.Project
	for _, p := range projects {
		isMarkedSubfolder := p.Marked && p.RootCommit == ""
		var folders []string
		for _, folder := range p.Folders {
			if isMarkedSubfolder || slices.Contains(m.From, folder) {
				folder = m.destination(folder)
			}
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
		if !slices.Equal(folders, p.Folders) {
			p.Folders = folders
			moved = append(moved, p)
		}
	}
	return moved
}

// destination returns where a folder is after the move.
func (m Move) destination(folder string) string {
	for _, from := range m.From {
		if moved, ok := rebase(folder, from, m.To); ok {
			return moved
		}
	}
	return folder
}
