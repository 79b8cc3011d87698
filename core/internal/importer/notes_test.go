package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestNoTextOfANoteIsLost(t *testing.T) {
	long := strings.Repeat("many words ", 10) + "end"
	header := func(lines string) string { return "---\n" + lines + "\n---\nBody." }
	for text, want := range map[string][]string{
		"---\nDeploy on Mondays.\n\n---\nNever on Fridays.": {"fact|Deploy on Mondays.|---\nDeploy on Mondays.\n\n---\nNever on Fridays."},
		"---\nNote: use pnpm\n---\nMore.":                   {"fact|Note: use pnpm|---\nNote: use pnpm\n---\nMore."},
		"---\nname: never closed":                           {"fact|name: never closed|---\nname: never closed"},
		header("name: n\nA stray line."):                    {"fact|n|A stray line.\nBody."},

		"# Production\n## Database\nport 1\n# Staging\n## Database\nport 2": {"fact|Production › Database|port 1", "fact|Staging › Database|port 2"},
		"## Never force-push\n## Tests\nmake test\n### 先启动 redis": {
			"fact|Never force-push|Never force-push", "fact|Tests|make test", "fact|Tests › 先启动 redis|Tests › 先启动 redis",
		},
		"# A\n~~~\n# comment\n```\n# too\n~~~\n# B\nb": {"fact|A|~~~\n# comment\n```\n# too\n~~~", "fact|B|b"},

		header("description: Fix bug #42 first\ntype: feedback"):              {"preference|Fix bug #42 first|Body."},
		header("description: Rule: use pnpm\ntype: Feedback"):                 {"preference|Rule: use pnpm|Body."},
		header("description: `make` first\nmetadata:\n  type: USER # theirs"): {"preference|`make` first|Body."},
		header("description: \"a \\\"b\\\"\"\nmetadata: {type: feedback}"):    {`preference|a "b"|Body.`},
		header("description: \"Done\" means \"merged\"\ntype: 'feedback'"):    {`preference|"Done" means "merged"|Body.`},
		header("description: >-\n  two\n  lines\ntype: project"):              {"fact|two lines|Body."},
		header("description: " + long):                                        {"fact|" + memory.TitleOf(long) + "|" + long + "\n\nBody."},
	} {
		var got []string
		for _, n := range notesIn("topic.md", text, t.TempDir()) {
			got = append(got, fmt.Sprintf("%s|%s|%s", n.Kind, n.Title, n.Body))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", text, got, want)
		}
	}
}
