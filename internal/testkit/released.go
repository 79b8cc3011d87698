package testkit

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// ReleasedDir returns the folder that describes the latest release's Go API,
// commands and routes.
func ReleasedDir() string { return Repo("e2e", "compat", "testdata") }

// Recording reports whether tests should write that description instead of
// checking against it. Only .ci/record-release asks for this.
func Recording() bool { return os.Getenv("JIYI_TEST_RECORD") != "" }

// WantReleased fails the test for each line of a file in ReleasedDir that is
// missing from current.
func WantReleased(tb testing.TB, name string, current []string) {
	tb.Helper()
	path := filepath.Join(ReleasedDir(), name)
	if Recording() {
		lines := slices.Compact(slices.Sorted(slices.Values(current)))
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	released, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	if len(released) == 0 {
		tb.Fatal(path, " is empty")
	}
	for line := range strings.Lines(string(released)) {
		if line = strings.TrimSpace(line); !slices.Contains(current, line) {
			tb.Errorf("%q was released, and no longer works", line)
		}
	}
}
