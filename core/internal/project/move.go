package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/memory"
)

// movedTo returns the one project that is gone and has the repository's root
// commit and remote.
func (r *Resolver) movedTo(repo repository, projects []memory.Project) (memory.Project, bool) {
	var same []memory.Project
	for _, p := range projects {
		if repo.gitDir != "" && p.RootCommit != "" && Missing(p) && r.git.about(repo.gitDir) == (evidence{p.Remote, p.RootCommit}) {
			same = append(same, p)
		}
	}
	if len(same) != 1 {
		return memory.Project{}, false
	}
	return same[0], true
}

// carry returns the projects that the move changes, with their new folders: the
// repository's own, and those of the marked packages inside it.
func (m Move) carry(projects []memory.Project) []memory.Project {
	var carried []memory.Project
	for _, p := range projects {
		var folders []string
		for _, folder := range p.Folders {
			if slices.Contains(m.From, folder) || p.Marked && p.RootCommit == "" {
				folder = m.destination(folder)
			}
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
		if !slices.Equal(folders, p.Folders) {
			p.Folders = folders
			carried = append(carried, p)
		}
	}
	return carried
}

func (m Move) destination(folder string) string {
	for _, from := range m.From {
		if moved, ok := rebase(folder, from, m.To); ok {
			return moved
		}
	}
	return folder
}

// Likeness says why a folder may belong to a project.
type Likeness int

// The likenesses, strongest first.
const (
	SameRepository Likeness = iota // root commit and remote: a second clone, or one of several that are gone
	SameRemote                     // with another history, or a shallow one
	SameHistory                    // with another remote: a fork, or made from one template
	SameName                       // as a project whose folders are gone
)

// Suggestion is a project that a folder may belong to. Only the user can say.
type Suggestion struct {
	Project  memory.Project
	Likeness Likeness
	Missing  bool // the project's folders are all gone
}

// Suggest returns the other projects that resemble a folder, likeliest first.
// It may run git.
func (r *Resolver) Suggest(dir string) ([]Suggestion, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return nil, err
	}
	projects, err := r.store.Projects()
	var suggestions []Suggestion
	found := r.git.about(match.gitDir)
	for _, p := range projects {
		if likeness, ok := compare(p, found, nameOf(match.Root)); ok && p.ID != match.Project.ID {
			suggestions = append(suggestions, Suggestion{p, likeness, Missing(p)})
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return cmp.Compare(a.Likeness, b.Likeness) })
	return suggestions, err
}

func compare(p memory.Project, found evidence, name string) (Likeness, bool) {
	sameHistory := p.RootCommit != "" && p.RootCommit == found.rootCommit
	switch {
	case sameHistory && p.Remote == found.remote:
		return SameRepository, true
	case p.Remote != "" && p.Remote == found.remote:
		return SameRemote, true
	case sameHistory:
		return SameHistory, true
	}
	named := p.Name == name || slices.ContainsFunc(p.Folders, func(folder string) bool { return nameOf(folder) == name })
	return SameName, named && (len(p.Folders) == 0 || Missing(p))
}

func nameOf(folder string) string { return norm.NFC.String(filepath.Base(folder)) }
