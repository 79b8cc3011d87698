package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
)

// observationKinds maps claude-mem's types to kinds. Any other type becomes a note.
var observationKinds = map[string]memory.Kind{
	"bugfix": memory.Fix, "decision": memory.Decision,
	"discovery": memory.Fact, "security_alert": memory.Fact, "security_note": memory.Fact,
}

func observation(r record) entry {
	const manualSubtitle = "Manual memory"
	var e entry
	e.Title, e.Created = r["title"], creationTime(r)
	e.Kind = cmp.Or(observationKinds[r["type"]], memory.Note)
	subtitle := r["subtitle"]
	if subtitle == manualSubtitle {
		e.Kind, e.Reviewed, subtitle = memory.Note, true, ""
	}
	e.Body = strings.TrimSpace(cmp.Or(r["narrative"], r["text"], subtitle))
	for _, fact := range append(parseItems(r["facts"]), subtitle) {
		if !strings.Contains(e.Body, strings.TrimRight(fact, ".。")) {
			e.Body += "\n- " + fact
		}
	}
	e.Body = strings.TrimSpace(cmp.Or(e.Body, e.Title))
	for _, concept := range parseItems(r["concepts"]) {
		tag, _, _ := strings.Cut(concept, ":")
		e.Keywords = append(e.Keywords, tag)
	}
	e.Files = append(parseItems(r["files_modified"]), parseItems(r["files_read"])...)
	return e
}

func summary(r record) entry {
	var e entry
	e.Kind, e.Title, e.Created = memory.Progress, r["request"], creationTime(r)
	var lines []string
	for _, part := range []struct{ label, column string }{
		{"Done", "completed"}, {"Next", "next_steps"}, {"Learned", "learned"}, {"Investigated", "investigated"}, {"Notes", "notes"},
	} {
		if text := strings.TrimSpace(r[part.column]); text != "" {
			lines = append(lines, part.label+": "+text)
		}
	}
	e.Body = cmp.Or(strings.Join(lines, "\n"), strings.TrimSpace(e.Title))
	e.Files = append(parseItems(r["files_edited"]), parseItems(r["files_read"])...)
	return e
}

// creationTime returns zero for a row without a time, which the store then sets to now.
func creationTime(r record) time.Time {
	fromText, _ := memory.ParseTime(r["created_at"], time.UTC)
	if !fromText.IsZero() {
		return fromText
	}
	fromEpoch, _ := memory.ParseTime(r["created_at_epoch"], time.UTC)
	return fromEpoch
}

// parseItems parses a JSON list. As in claude-mem, any other text is one item.
func parseItems(list string) []string {
	var items []string
	if json.Unmarshal([]byte(list), &items) != nil {
		items = []string{list}
	}
	return slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" })
}

// relativeFiles returns the files without duplicates, and relative to a root where they are below one.
func relativeFiles(files, roots []string) []string {
	const maxFiles = 50
	var names []string
	for _, file := range files {
		for _, root := range roots {
			file = strings.TrimPrefix(strings.TrimPrefix(file, root+"/"), root+`\`)
		}
		if !slices.Contains(names, file) && len(names) < maxFiles {
			names = append(names, file)
		}
	}
	return names
}
