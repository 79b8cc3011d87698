package project

import (
	"os"
	"path/filepath"
	"strings"
)

// Branch returns the git branch that a folder is on, as Claude Code names it:
// HEAD where there is none. It runs no process.
func Branch(dir string) string {
	const none = "HEAD"
	repo := repositoryOf(Canonical(dir), "")
	if repo.top == "" {
		return none
	}
	gitDir := filepath.Join(repo.top, ".git")
	if own := pointee(gitDir, "gitdir:"); own != "" {
		gitDir = own
	}
	head, _ := os.ReadFile(filepath.Join(gitDir, "HEAD")) // unreadable is as good as detached
	if branch, ok := strings.CutPrefix(string(head), "ref: refs/heads/"); ok {
		return strings.TrimSpace(branch)
	}
	return none
}
