package testkit

import "testing"

// DeadURL skips the test.
func DeadURL(tb testing.TB) string {
	tb.Helper()
	tb.Skip("needs a port that is bound and not listening, which is only written for Unix")
	return ""
}
