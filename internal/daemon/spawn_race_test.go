//go:build race

package daemon

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// TestMain stands in for a server with a data race when spawn runs the test binary.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "serve") {
		os.Exit(m.Run())
	}
	var requests int
	var handlers sync.WaitGroup
	for range 2 {
		handlers.Go(func() { requests++ })
	}
	handlers.Wait()
}

// errorRecorder collects a test's errors instead of failing it.
type errorRecorder struct {
	testing.TB
	errors *string
}

func (r errorRecorder) Errorf(format string, args ...any) { *r.errors += fmt.Sprintf(format, args...) }

func TestADataRaceInASpawnedServerFailsTheTest(t *testing.T) {
	var reported string
	t.Run("racing server", func(t *testing.T) {
		home := t.TempDir()
		for _, name := range []string{"HOME", "CLAUDE_CONFIG_DIR", "PATH"} {
			t.Setenv(name, home)
		}
		t.Setenv("GORACE", testkit.WatchRaces(errorRecorder{t, &reported}))
		exited, err := spawn(config.Home(home))
		if err != nil {
			t.Fatal(err)
		}
		<-exited
	})
	if !strings.Contains(reported, "WARNING: DATA RACE") {
		t.Errorf("the test would have passed; it was told only %q", reported)
	}
}
