package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// WatchRaces returns a value for the GORACE variable of the programs that a test
// starts. If one of them was built with -race and finds a data race, the test fails
// with the report, which would otherwise go to a stderr that no one reads.
//
// Call it before registering the clean-up that stops those programs.
func WatchRaces(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	tb.Cleanup(func() {
		reports, err := os.ReadDir(dir)
		if err != nil {
			tb.Error(err)
		}
		for _, entry := range reports {
			report, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil {
				tb.Error(err)
			}
			tb.Errorf("a program that the test started has a data race:\n%s", report)
		}
	})
	// By default, such a program also sleeps for a second before it exits.
	return `atexit_sleep_ms=0 log_path="` + filepath.Join(dir, "race") + `"`
}
