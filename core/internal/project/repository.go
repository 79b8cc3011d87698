package project

import (
	"os"
	"path/filepath"
	"strings"
)

// repository is a git checkout, as its files show it. The zero value is none.
type repository struct {
	top    string // of the checkout
	main   string // of the main checkout, which differs from top in a worktree
	gitDir string // what all of its worktrees share
}

// repositoryOf returns the nearest repository at or above dir. One at or above
// the user's home folder holds dotfiles, and claims nothing below it.
func repositoryOf(dir, home string) repository {
	for _, folder := range lineage(dir) {
		if folder == home && dir != home {
			break
		}
		if repo, ok := repositoryAt(folder, home); ok {
			return repo
		}
	}
	return repository{}
}

func repositoryAt(folder, home string) (repository, bool) {
	dotGit := filepath.Join(folder, ".git")
	info, err := os.Stat(dotGit)
	if err != nil {
		return repository{}, false
	}
	repo := repository{top: folder, main: folder, gitDir: dotGit}
	if !info.IsDir() {
		repo.gitDir = pointee(dotGit, "gitdir:")
		if common := pointee(filepath.Join(repo.gitDir, "commondir"), ""); common != "" {
			repo.gitDir, repo.main = common, mainCheckout(common)
		} else if strings.Contains(filepath.ToSlash(repo.gitDir), "/modules/") {
			// A submodule checked out in a worktree is the main checkout's submodule.
			outer := repositoryOf(filepath.Dir(folder), home)
			repo.main, _ = rebase(folder, outer.top, outer.main)
		}
	}
	return repo, repo.gitDir != "" && !gone(filepath.Join(repo.gitDir, "HEAD"))
}

// pointee returns the folder that one of git's one-line files names.
func pointee(file, prefix string) string {
	data, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(string(data), prefix)
	if err != nil || !ok {
		return ""
	}
	return absolute(filepath.Dir(file), strings.TrimSpace(path))
}

// mainCheckout returns the folder whose repository is gitDir, or gitDir itself
// if that is bare.
func mainCheckout(gitDir string) string {
	parent := filepath.Dir(gitDir)
	if filepath.Base(gitDir) == ".git" || pointee(filepath.Join(parent, ".git"), "gitdir:") == gitDir {
		return parent
	}
	config, _ := os.ReadFile(filepath.Join(gitDir, "config"))
	for line := range strings.Lines(string(config)) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree = "); ok { // a submodule's
			return absolute(gitDir, strings.Trim(path, `"`))
		}
	}
	return gitDir
}

func absolute(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return Canonical(path)
}
