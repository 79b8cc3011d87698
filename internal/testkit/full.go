package testkit

import (
	"os"
	"testing"
)

// FullOnly skips a slow test unless JIYI_TEST_FULL is set, as .ci/full sets it.
func FullOnly(tb testing.TB) {
	tb.Helper()
	if os.Getenv("JIYI_TEST_FULL") == "" {
		tb.Skip("is slow, and runs only in .ci/full or with JIYI_TEST_FULL=1")
	}
}
