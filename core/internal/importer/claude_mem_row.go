package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
)

func observation(r record) entry {
	const byHand = "Manual memory"
	var e entry
	e.Title, e.Created = r["title"], createdOf(r)
	e.Kind = cmp.Or(map[string]memory.Kind{
		"bugfix": memory.Fix, "decision": memory.Decision,
		"discovery": memory.Fact, "security_alert": memory.Fact, "security_note": memory.Fact,
	}[r["type"]], memory.Note)
	gist := r["subtitle"]
	if gist == byHand {
		e.Kind, e.Reviewed, gist = memory.Note, true, ""
	}
	e.Body = strings.TrimSpace(cmp.Or(r["narrative"], r["text"], gist))
	for _, fact := range append(itemsOf(r["facts"]), gist) {
		if !strings.Contains(e.Body, strings.TrimRight(fact, ".。")) {
			e.Body += "\n- " + fact
		}
	}
	e.Body = strings.TrimSpace(cmp.Or(e.Body, e.Title))
	for _, concept := range itemsOf(r["concepts"]) {
		tag, _, _ := strings.Cut(concept, ":")
		e.Keywords = append(e.Keywords, tag)
	}
	e.Files = append(itemsOf(r["files_modified"]), itemsOf(r["files_read"])...)
	return e
}

func summary(r record) entry {
	var e entry
	e.Kind, e.Title, e.Created = memory.Progress, r["request"], createdOf(r)
	var lines []string
	for _, part := range [][2]string{
		{"Done", "completed"}, {"Next", "next_steps"}, {"Learned", "learned"}, {"Investigated", "investigated"}, {"Notes", "notes"},
	} {
		if text := strings.TrimSpace(r[part[1]]); text != "" {
			lines = append(lines, part[0]+": "+text)
		}
	}
	e.Body = cmp.Or(strings.Join(lines, "\n"), strings.TrimSpace(e.Title))
	e.Files = append(itemsOf(r["files_edited"]), itemsOf(r["files_read"])...)
	return e
}

// createdOf is zero for a row without a time, which is then stamped with the present.
func createdOf(r record) time.Time {
	written, _ := memory.ParseTime(r["created_at"], time.UTC)
	if !written.IsZero() {
		return written
	}
	counted, _ := memory.ParseTime(r["created_at_epoch"], time.UTC)
	return counted
}

// itemsOf reads a list as claude-mem does, where what is not JSON is one item.
func itemsOf(list string) []string {
	var items []string
	if json.Unmarshal([]byte(list), &items) != nil {
		items = []string{list}
	}
	return slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" })
}

// relativeFiles names each file once, from the project's root where it is below one.
func relativeFiles(files, roots []string) []string {
	const most = 50
	var names []string
	for _, file := range files {
		for _, root := range roots {
			file = strings.TrimPrefix(strings.TrimPrefix(file, root+"/"), root+`\`)
		}
		if !slices.Contains(names, file) && len(names) < most {
			names = append(names, file)
		}
	}
	return names
}
