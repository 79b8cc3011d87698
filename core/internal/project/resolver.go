// Package project decides which project a folder belongs to.
//
// A project's root is the nearest marked folder or git root at or above the
// folder, and otherwise the folder itself. A worktree stands for its main
// checkout. Git's evidence recognises a repository that has moved.
package project

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Resolver maps folders to projects. It is safe for concurrent use, but not
// inside a transaction.
type Resolver struct {
	store *store.Store
	home  string
	git   witness
}

// NewResolver returns a resolver on the store's projects.
func NewResolver(s *store.Store) *Resolver {
	home, _ := os.UserHomeDir()
	return &Resolver{store: s, home: Canonical(home), git: witness{known: map[string]testimony{}}}
}

// Match is where a folder stands among the projects.
type Match struct {
	Project  memory.Project // without an ID if the folder is unknown
	Root     string         // the project's folder, or what would become it
	Checkout string         // Root as the session sees it, which differs in a worktree
	Move     Move           // set if the project was recognised in a new place

	gitDir string // set if Root is a repository's
}

// Move is a repository that was found in a new place. The zero value is none.
type Move struct {
	From []string // its folders, all gone
	To   string
}

// Find returns the project of an absolute folder, which need not exist any more,
// or NotFound. It never writes, and runs no process for a known folder.
func (r *Resolver) Find(dir string) (memory.Project, error) {
	match, err := r.Locate(dir)
	if err == nil && match.Project.ID == "" {
		err = memory.Errorf(memory.NotFound, "jiyi knows no project %s. `jiyi projects` lists them.", dir)
	}
	return match.Project, err
}

// Locate is Find in detail, and an unknown folder is no error. It reports a
// Move until Ensure or Claim has made it.
func (r *Resolver) Locate(dir string) (Match, error) {
	if !filepath.IsAbs(dir) {
		return Match{}, memory.Errorf(memory.Invalid, "%q is not an absolute folder. Give its whole path.", dir)
	}
	dir = Canonical(dir)
	repo := repositoryOf(dir, r.home)
	dir, _ = rebase(dir, repo.top, repo.main)
	match, err := r.among(dir, repo)
	if err == nil && match.Project.ID == "" {
		match, err = r.recognise(dir, repo, match)
	}
	if match.Root == repo.main {
		match.gitDir = repo.gitDir
	}
	match.Checkout, _ = rebase(match.Root, repo.main, repo.top)
	return match, err
}

// among finds dir's root among the folders that are stored with this spelling.
func (r *Resolver) among(dir string, repo repository) (Match, error) {
	folders := lineage(dir)
	known, err := r.store.ProjectsAt(folders)
	return nearestRoot(folders, repo, known), err
}

func nearestRoot(folders []string, repo repository, known map[string]memory.Project) Match {
	dir := folders[0]
	for _, folder := range folders {
		p := known[folder]
		// A folder that is gone no longer shows that it was a root.
		wasRoot := p.ID != "" && (folder == dir || cmp.Or(p.RootCommit, p.Remote) != "") && gone(folder)
		if p.Marked || folder == repo.main || wasRoot {
			return Match{Project: p, Root: folder}
		}
	}
	return Match{Project: known[dir], Root: dir}
}

// recognise looks for an unknown folder's project under another spelling, and
// then in another place.
func (r *Resolver) recognise(dir string, repo repository, unknown Match) (Match, error) {
	projects, err := r.store.Projects()
	if err != nil {
		return unknown, err
	}
	folders, known := lineage(dir), map[string]memory.Project{}
	for _, p := range projects {
		for _, folder := range folders {
			if (folder == unknown.Root || p.Marked) && slices.ContainsFunc(p.Folders, func(f string) bool { return sameFolder(f, folder) }) {
				known[folder] = p
			}
		}
	}
	if match := nearestRoot(folders, repo, known); match.Project.ID != "" {
		return match, nil
	}
	moved, ok := r.movedTo(repo, projects)
	if !ok {
		return unknown, nil
	}
	move := Move{From: moved.Folders, To: repo.main}
	for _, p := range move.carry(projects) {
		for _, folder := range p.Folders {
			known[folder] = p
		}
	}
	match := nearestRoot(folders, repo, known)
	match.Move = move
	return match, nil
}
