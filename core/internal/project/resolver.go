// Package project decides which project a folder belongs to.
//
// A project's root is the nearest marked folder or git root at or above the
// folder, and otherwise the folder itself. A worktree belongs to the project of its
// main checkout. A moved repository is recognised by its remote and root commit.
package project

import (
	"os"
	"path/filepath"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Resolver maps folders to projects. It is safe for concurrent use, but not
// inside a transaction.
type Resolver struct {
	store      *store.Store
	home       string
	identities identityCache
}

// NewResolver returns a resolver on the store's projects.
func NewResolver(s *store.Store) *Resolver {
	home, _ := os.UserHomeDir()
	return &Resolver{store: s, home: Canonical(home), identities: identityCache{byGitDir: map[string]cachedIdentity{}}}
}

// Match is the result of looking up a folder.
type Match struct {
	Project  memory.Project // without an ID if the folder is unknown
	Root     string         // the project's folder, or what would become it
	Checkout string         // the same as Root, or its counterpart in the session's worktree
	Move     Move           // set if the project's repository was found in a new folder

	gitDir string // set if Root is the top of a repository
}

// Move is a repository that was found in a new folder. The zero value means no move.
type Move struct {
	From []string // its old folders, none of which exists any more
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

// Locate is like Find, but returns the whole Match, and no error for an unknown
// folder. It keeps reporting a Move until Ensure or Resolve has saved it.
func (r *Resolver) Locate(dir string) (Match, error) {
	if !filepath.IsAbs(dir) {
		return Match{}, memory.Errorf(memory.Invalid, "%q is not an absolute folder. Give its full path.", dir)
	}
	dir = Canonical(dir)
	repo := repositoryOf(dir, r.home)
	dir, _ = rebase(dir, repo.top, repo.main)
	match, err := r.findKnown(dir, repo)
	if err == nil && match.Project.ID == "" {
		match, err = r.findUnknown(dir, repo, match)
	}
	// A submodule that was merged into its superproject does not change that one's identity.
	isSubmodule := slices.ContainsFunc(match.Project.Folders, func(folder string) bool { return isInside(match.Root, folder) && !isGone(folder) })
	if match.Root == repo.main && !isSubmodule {
		match.gitDir = repo.gitDir
	}
	match.Checkout, _ = rebase(match.Root, repo.main, repo.top)
	return match, err
}

// findKnown looks for dir's root among the stored folders, by exact path.
func (r *Resolver) findKnown(dir string, repo repository) (Match, error) {
	folders := selfAndParents(dir)
	known, err := r.store.ProjectsAt(folders)
	return nearestRoot(folders, repo, known), err
}

func nearestRoot(folders []string, repo repository, known map[string]memory.Project) Match {
	dir := folders[0]
	for _, folder := range folders {
		p := known[folder]
		// A deleted folder has no .git to show that it was a root, so go by the stored project.
		wasRoot := p.ID != "" && (folder == dir || hasIdentity(p)) && isGone(folder)
		// A repository that is made above a private project must not lift its restrictions.
		isPrivate := folder == dir && (p.Sealed || p.CaptureOff) && !slices.Contains(p.Folders, repo.main)
		if p.Marked || folder == repo.main || wasRoot || isPrivate {
			return Match{Project: p, Root: folder}
		}
	}
	return Match{Project: known[dir], Root: dir}
}

// findUnknown looks for the project of a folder that findKnown missed: first among
// other spellings of its path, then in the log of moves, and last among the repositories
// that have moved.
func (r *Resolver) findUnknown(dir string, repo repository, unknown Match) (Match, error) {
	projects, err := r.store.Projects()
	if err != nil {
		return unknown, err
	}
	folders, known := selfAndParents(dir), map[string]memory.Project{}
	for _, p := range projects {
		for _, folder := range folders {
			mayBeRoot := folder == unknown.Root || p.Marked
			if mayBeRoot && slices.ContainsFunc(p.Folders, func(f string) bool { return sameFolder(f, folder) }) {
				known[folder] = p
			}
		}
	}
	if match := nearestRoot(folders, repo, known); match.Project.ID != "" {
		return match, nil
	}
	if former, err := r.findFormer(dir); err != nil || former.Project.ID != "" {
		return former, err
	}
	moved, ok := r.findMoved(repo, projects)
	if !ok {
		return unknown, nil
	}
	move := Move{From: moved.Folders, To: repo.main}
	for _, p := range move.movedProjects(projects) {
		for _, folder := range p.Folders {
			known[folder] = p
		}
	}
	match := nearestRoot(folders, repo, known)
	match.Move = move
	return match, nil
}
