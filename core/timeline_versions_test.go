package core

import (
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestAnOlderLogGetsTheVersionOfItsTime(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, time.March, n, 0, 0, 0, 0, time.UTC) }
	versions := []memory.Version{ // the third is no longer kept
		{ID: "fourth", Parent: "third", Created: day(8)},
		{ID: "second", Parent: "first", Created: day(4)},
		{ID: "first", Created: day(2)},
	}
	for n, want := range map[int]string{1: "", 3: "first", 7: "third", 9: "fourth"} {
		if got := versionBefore(memory.Injection{Created: day(n)}, versions); got != want {
			t.Errorf("on day %d it is %q, want %q", n, got, want)
		}
	}
}
