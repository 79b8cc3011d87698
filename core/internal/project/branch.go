package project

import (
	"os"
	"path/filepath"
	"strings"
)

// Branch returns the git branch that a folder is on, as Claude Code names it:
// HEAD where there is none. It runs no process.
func Branch(dir string) string {
	const detached = "HEAD"
	repo := repositoryOf(Canonical(dir), "")
	if repo.top == "" {
		return detached
	}
	gitDir := filepath.Join(repo.top, ".git")
	if own := readPathFile(gitDir, "gitdir:"); own != "" {
		gitDir = own
	}
	head, _ := os.ReadFile(filepath.Join(gitDir, "HEAD")) // an unreadable HEAD counts as detached
	if branch, ok := strings.CutPrefix(string(head), "ref: refs/heads/"); ok {
		return strings.TrimSpace(branch)
	}
	return detached
}
