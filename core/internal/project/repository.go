package project

import (
	"os"
	"path/filepath"
	"strings"
)

// repository is a git checkout, found by reading its files. The zero value means none.
type repository struct {
	top    string // the checkout's top folder
	main   string // the main checkout's top folder, which differs from top in a worktree
	gitDir string // the git folder that all of its worktrees share
}

// repositoryOf returns the nearest repository at or above dir. For a folder below the
// user's home, it ignores a repository at or above the home, which holds dotfiles.
func repositoryOf(dir, home string) repository {
	for _, folder := range selfAndParents(dir) {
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
		repo.gitDir = readPathFile(dotGit, "gitdir:")
		if common := readPathFile(filepath.Join(repo.gitDir, "commondir"), ""); common != "" {
			repo.gitDir, repo.main = common, mainCheckout(common)
		} else if strings.Contains(filepath.ToSlash(repo.gitDir), "/modules/") {
			// A submodule in a worktree maps to the same submodule in the main checkout.
			outer := repositoryOf(filepath.Dir(folder), home)
			repo.main, _ = rebase(folder, outer.top, outer.main)
		}
	}
	return repo, repo.gitDir != "" && !isGone(filepath.Join(repo.gitDir, "HEAD"))
}

// readPathFile returns the path after prefix in one of git's one-line files, or "".
func readPathFile(file, prefix string) string {
	data, err := os.ReadFile(file)
	path, ok := strings.CutPrefix(string(data), prefix)
	if err != nil || !ok {
		return ""
	}
	return absolute(filepath.Dir(file), strings.TrimSpace(path))
}

// mainCheckout returns the working folder of gitDir, or gitDir itself if it is bare.
func mainCheckout(gitDir string) string {
	parent := filepath.Dir(gitDir)
	if filepath.Base(gitDir) == ".git" || readPathFile(filepath.Join(parent, ".git"), "gitdir:") == gitDir {
		return parent
	}
	config, _ := os.ReadFile(filepath.Join(gitDir, "config"))
	for line := range strings.Lines(string(config)) {
		if path, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree = "); ok { // set in a submodule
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
