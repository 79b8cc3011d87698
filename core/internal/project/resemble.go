package project

import (
	"slices"

	"jiyi/core/memory"
)

// Resemblances returns, by id, the projects whose git evidence points to the
// repository at exactly this folder. It may run git.
func (r *Resolver) Resemblances(folder string, projects []memory.Project) map[string]memory.Likeness {
	repo, ok := repositoryAt(folder, r.home)
	hasEvidence := func(p memory.Project) bool { return p.Remote != "" || p.RootCommit != "" }
	if !ok || repo.top != repo.main || !slices.ContainsFunc(projects, hasEvidence) {
		return nil
	}
	found, likenesses := r.git.about(repo.gitDir), map[string]memory.Likeness{}
	for _, p := range projects {
		if likeness, _ := compare(p, found, ""); likeness != SameName {
			likenesses[p.ID] = likeness.Plain()
		}
	}
	return likenesses
}

// Plain returns the likeness as it is shown.
func (l Likeness) Plain() memory.Likeness {
	return [...]memory.Likeness{memory.SameRepository, memory.SameRemote, memory.SameHistory, memory.SameName}[l]
}
