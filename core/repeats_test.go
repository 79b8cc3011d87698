package core

import (
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestTheTrendOfARepeat(t *testing.T) {
	// Each character is a session: x where it came up, X where it did after being injected.
	for history, want := range map[string]memory.Trend{
		"xx":          memory.TrendRecent,
		"xx..":        memory.TrendRecent,
		"xx...":       memory.TrendStopped,
		"xX":          memory.TrendDespiteInjection,
		"xXx":         memory.TrendRecent,
		"xX...":       memory.TrendStopped,
		"x....X....":  memory.TrendDespiteInjection,
		"x....X.....": memory.TrendStopped,
	} {
		var starts []time.Time
		var occurrences []memory.Occurrence
		for day, session := range history {
			starts = append(starts, time.Date(2026, time.March, 1+day, 9, 0, 0, 0, time.UTC))
			if session != '.' {
				occurrences = append(occurrences, memory.Occurrence{Time: starts[day].Add(time.Minute), Injected: session == 'X'})
			}
		}
		if got := newRepeat(memory.Memory{}, occurrences, starts).Trend; got != want {
			t.Errorf("%s has the trend %d, want %d", history, got, want)
		}
	}
}
