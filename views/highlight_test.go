package views

import (
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestALineOfAMemory(t *testing.T) {
	for _, c := range []struct {
		body    string
		matches []string
		want    string
	}{
		{"回调要保证幂等性", []string{"幂等", "等性"}, "回调要保证<mark>幂等性</mark>"},
		{"Use `List<T>` & one ` tick", []string{"<T>"}, "Use <code>List<mark>&lt;T&gt;</mark></code> &amp; one ` tick"},
		{"See `" + strings.Repeat("a", 60) + "` for `the match`", []string{"match"}, "…<code>" + strings.Repeat("a", 13) + "</code> for <code>the <mark>match</mark></code>"},
	} {
		var html strings.Builder
		line := excerpt(memory.Memory{Title: "Title", Body: c.body}, c.matches)
		if err := inline(line, c.matches...).Render(t.Context(), &html); err != nil || html.String() != c.want {
			t.Errorf("%q is written as %q, %v; want %q", c.body, html.String(), err, c.want)
		}
	}
}
