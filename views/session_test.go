package views

import (
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestASessionOfSeveralDaysDatesItsSteps(t *testing.T) {
	start := time.Date(2020, time.March, 2, 9, 0, 0, 0, time.Local)
	for gap, wantDates := range map[time.Duration]int{time.Hour: 0, 48 * time.Hour: 2} {
		steps := []memory.Step{{Time: start, Exchange: &memory.Exchange{}}, {Time: start.Add(gap), Exchange: &memory.Exchange{}}}
		var html strings.Builder
		if err := Session(memory.Timeline{Steps: steps}).Render(t.Context(), &html); err != nil {
			t.Fatal(err)
		}
		if dates := strings.Count(html.String(), "<small>Mar "); dates != wantDates {
			t.Errorf("with %v between two steps, %d have a date, want %d", gap, dates, wantDates)
		}
	}
}
