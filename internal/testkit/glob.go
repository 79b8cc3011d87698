package testkit

import (
	"path/filepath"
	"testing"
)

// Glob is filepath.Glob, but fails the test if nothing matches, so that a loop
// over the files cannot pass by checking none.
func Glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		tb.Fatal(err)
	}
	if len(paths) == 0 {
		tb.Fatal("no file matches ", pattern)
	}
	return paths
}
