package views

import (
	"strings"
	"testing"
)

func TestMarkdownLeavesNamesAndPathsAsTheyWereTyped(t *testing.T) {
	for source, want := range map[string]string{
		`edit __init__.py in C:\Users\me\.ssh`: `<p>edit __init__.py in C:\Users\me\.ssh</p>`,
		"**bold** `a_b` List<String> &lt;":     "<p><strong>bold</strong> <code>a_b</code> List&lt;String&gt; &amp;lt;</p>",
	} {
		var got strings.Builder
		if err := markdownHTML(source).Render(t.Context(), &got); err != nil || strings.TrimSpace(got.String()) != want {
			t.Errorf("%q gives %q (%v), want %q", source, got.String(), err, want)
		}
	}
}
