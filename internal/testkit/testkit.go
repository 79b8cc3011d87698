// Package testkit finds what tests need from outside the source tree, and
// skips a test, saying why, where that cannot be had.
package testkit

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Repo returns a path under the repository's root.
func Repo(names ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", filepath.Join(names...))
}

// Shared returns a path under ../shared, which holds public test data whose
// licences keep it out of this repository.
func Shared(tb testing.TB, names ...string) string {
	tb.Helper()
	path := Repo("..", "shared", filepath.Join(names...))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs outside test data: %v", err)
	}
	return path
}
