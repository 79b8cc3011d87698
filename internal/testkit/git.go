package testkit

import (
	"os"
	"testing"
)

// OldGit returns the oldest git that sync supports, which `make test` installs from conda-forge.
func OldGit(tb testing.TB) string {
	tb.Helper()
	path := Repo(".cache", "git-2.30", "bin", "git")
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs git 2.30, which `make test` installs where there is micromamba: %v", err)
	}
	return path
}
