package main

import (
	"strings"
	"testing"
)

func TestSummary(t *testing.T) {
	for tests, want := range map[string]struct {
		says  string
		fails bool
	}{
		"Passes":       {says: "No test was skipped."},
		"Skipped|Also": {says: "2  needs a browser\n       TestSkipped, TestAlso\n"},
		"Passes|Fails": {says: "got 2, want 3", fails: true},
		"Crashes":      {says: "the last message", fails: true},
	} {
		var out strings.Builder
		err := run(&out, []string{"-vet", "off", "-run", tests, "./testdata/sample"})
		if got := out.String(); (err != nil) != want.fails || !strings.Contains(got, want.says) || strings.Contains(got, "quiet remark") {
			t.Errorf("%s: %v, want %+v in:\n%s", tests, err, want, got)
		}
	}
}
