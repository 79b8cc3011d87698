package project

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/memory"
)

// reasons are why a folder may belong to a project, the strongest first.
var reasons = []memory.MatchReason{
	memory.SameRepository, // same root commit and remote: a second clone, or one of several that are gone
	memory.SameRemote,     // with another history, or a shallow one
	memory.SameHistory,    // with another remote: a fork, or made from the same template
	memory.SameName,       // as a project whose folders are gone
}

// CompareReasons sorts the stronger of two reasons first.
func CompareReasons(a, b memory.MatchReason) int {
	return cmp.Compare(slices.Index(reasons, a), slices.Index(reasons, b))
}

// Suggestion is a project that a folder may belong to. The user has to confirm it.
type Suggestion struct {
	Project memory.Project
	Reason  memory.MatchReason
	Missing bool // the project's folders are all gone
}

// Suggest returns the other projects that a folder may belong to, the likeliest first.
// It may run git.
func (r *Resolver) Suggest(dir string) ([]Suggestion, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return nil, err
	}
	projects, err := r.store.Projects()
	if err != nil {
		return nil, err
	}
	var suggestions []Suggestion
	found := r.identities.get(match.gitDir)
	for _, p := range projects {
		if p.ID == match.Project.ID {
			continue
		}
		if reason, ok := matchIdentity(p, found); ok {
			suggestions = append(suggestions, Suggestion{p, reason, Missing(p)})
		} else if isOrphanNamed(p, folderName(match.Root)) {
			suggestions = append(suggestions, Suggestion{p, memory.SameName, Missing(p)})
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return CompareReasons(a.Reason, b.Reason) })
	return suggestions, nil
}

// MatchByGit returns, by id, the projects that share a remote or a root commit with
// the repository at exactly this folder. It may run git.
func (r *Resolver) MatchByGit(folder string, projects []memory.Project) map[string]memory.MatchReason {
	repo, ok := repositoryAt(folder, r.home)
	if !ok || repo.top != repo.main || !slices.ContainsFunc(projects, hasIdentity) {
		return nil
	}
	found := r.identities.get(repo.gitDir)
	matches := map[string]memory.MatchReason{}
	for _, p := range projects {
		if reason, ok := matchIdentity(p, found); ok {
			matches[p.ID] = reason
		}
	}
	return matches
}

func matchIdentity(p memory.Project, found identity) (reason memory.MatchReason, ok bool) {
	switch {
	case found.isSameRepository(identityOf(p)):
		return memory.SameRepository, true
	case p.Remote != "" && strings.EqualFold(p.Remote, found.remote):
		return memory.SameRemote, true
	case p.RootCommit != "" && p.RootCommit == found.rootCommit:
		return memory.SameHistory, true
	}
	return "", false
}

// isOrphanNamed reports whether a project has no existing folder, and it or one
// of its old folders has that name.
func isOrphanNamed(p memory.Project, name string) bool {
	named := p.Name == name || slices.ContainsFunc(p.Folders, func(folder string) bool { return folderName(folder) == name })
	return named && (len(p.Folders) == 0 || Missing(p))
}

func folderName(folder string) string { return norm.NFC.String(filepath.Base(folder)) }
