package importer

import (
	"strings"
	"testing"
)

// A second import finds a note again by its key, so no two may share one.
func FuzzNotes(f *testing.F) {
	f.Add("---\nname: a\ndescription: [b\nmetadata:\n  modified: 2026-01-31\n---\nbody")
	f.Add("# a\nx\n# a\ny\n```\n# b\n")
	f.Add("# a#1\nx\n# a\n" + strings.Repeat("- 记忆\n", 200))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		keys := map[string]bool{}
		for _, n := range notesIn("topic.md", text, dir) {
			if keys[n.key] || strings.TrimSpace(n.Body) == "" {
				t.Fatalf("the note %q is blank or repeats a key: %q", n.key, n.Body)
			}
			keys[n.key] = true
		}
	})
}

func FuzzClaudeMemRow(f *testing.F) {
	f.Add("title", "story", `["a fact.", ""]`, "1769817600000")
	f.Add("", "", `[1, null]`, "2026-01-31T08:00:00.000Z")
	f.Fuzz(func(t *testing.T, title, story, list, created string) {
		row := record{"title": title, "narrative": story, "learned": story, "facts": list, "concepts": list, "files_read": list, "created_at": created}
		for _, e := range []entry{observation(row), summary(row)} {
			if !strings.Contains(e.Body, strings.TrimSpace(story)) {
				t.Fatalf("%q is not in %q", story, e.Body)
			}
		}
		for _, fact := range parseItems(list) {
			if body := observation(row).Body; !strings.Contains(body, strings.TrimSpace(strings.TrimRight(fact, ".。"))) {
				t.Fatalf("%q is not in %q", fact, body)
			}
		}
	})
}
