package memory

import (
	"testing"
	"time"
)

func TestDatesAsPeopleWriteThem(t *testing.T) {
	shanghai := time.FixedZone("", 8*60*60)
	for want, texts := range map[string][]string{
		"2026-10-02T16:00:00Z": {"2026-10-03", " 2026/10/3 ", "2026.10.03", "20261003", "2026年10月3日", "２０２６-１０-０３", "3 Oct 2026", "October 3, 2026"},
		"2026-10-03T12:15:00Z": {
			"2026-10-03T12:15:00Z", "2026-10-03 20:15", "2026-10-03T20:15:00.000", "2026-10-03 14:15:00 +0200", "2026-10-03 12:15:00+00",
			"2026-10-03 12:15 UTC", "2026/10/3 8:15 pm", "20261003T121500Z", "1791029700", "1791029700000",
		},
		"": {"", "03/10/2026", "3.10.2026", "26-10-03", "2026-02-30", "46298", "NaN", "yesterday", "9999-12-31T23:59:59-12:00"},
	} {
		for _, text := range texts {
			got, err := ParseTime(text, shanghai)
			if want == "" && CodeOf(err) != Invalid || want != "" && got.UTC().Format(time.RFC3339) != want {
				t.Errorf("ParseTime(%q) = %v, %v; want %q", text, got, err, want)
			}
		}
	}
}
