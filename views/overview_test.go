package views

import (
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestHealthShowsASubjectOnceAtItsWorst(t *testing.T) {
	var html strings.Builder
	err := Health([]memory.Check{
		{Name: "Distiller", Health: memory.Healthy, Detail: "A model writes memories."},
		{Name: "Distiller", Health: memory.Warning, Detail: "Its last call failed.", Remedy: "Run `jiyi backup`."},
	}).Render(t.Context(), &html)
	if err != nil {
		t.Fatal(err)
	}
	for part, want := range map[string]int{"check warning": 1, "check good": 0, "`": 0, `href="/backups"`: 1} {
		if got := strings.Count(html.String(), part); got != want {
			t.Errorf("%q occurs %d times, want %d, in\n%s", part, got, want, &html)
		}
	}
}
