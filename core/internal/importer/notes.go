package importer

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/i18n"
)

// note is one memory in an auto memory folder.
type note struct {
	entry
	key string // unique within the folder
}

type frontMatter struct {
	Name, Description, Type string
	Metadata                struct {
		Type, Modified string
		Session        string `yaml:"originSessionId"`
	}
}

// readNotes reads a folder's Markdown files. One with front matter is one
// note, and any other has a note for each of its sections.
func readNotes(dir string, r *report) []note {
	var notes []note
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		pos := position{name: filepath.Join(dir, name)}
		if err == nil && (file.IsDir() || !strings.EqualFold(filepath.Ext(name), ".md")) {
			return nil
		}
		text, err := agent.ReadText(pos.name)
		if err != nil {
			r.refuse(pos, errUnreadable(err))
			return nil
		}
		found := notesIn(name, text, dir)
		if len(found) == 0 && name != claudecode.AutoMemoryIndex {
			r.skip(pos, i18n.Messagef("It holds no text."))
		}
		for _, n := range found {
			if info, err := os.Stat(pos.name); err == nil && n.Updated.IsZero() {
				n.Updated = info.ModTime()
			}
			n.position = pos
			notes = append(notes, n)
		}
		return nil
	})
	return notes
}

func notesIn(file, text, dir string) []note {
	header, body := claudecode.CutFrontMatter(text)
	if header == "" {
		return sections(file, body, dir)
	}
	// Models sometimes write invalid YAML. The body is still worth importing.
	var meta frontMatter
	if yaml.Unmarshal([]byte(header), &meta) != nil {
		meta = frontMatter{}
	}
	n := note{key: file}
	n.Title = memory.TitleOf(redactName(cmp.Or(meta.Description, meta.Name)))
	n.Body = cmp.Or(strings.TrimSpace(body), meta.Description)
	n.Kind, n.Session = memory.Fact, meta.Metadata.Session
	if kind := cmp.Or(meta.Metadata.Type, meta.Type); kind == "feedback" || kind == "user" {
		n.Kind = memory.Preference
	}
	n.Updated, _ = memory.ParseTime(meta.Metadata.Modified, time.Local) // if this is missing, the file's time is used
	if n.Body == "" {
		return nil
	}
	return []note{n}
}

// sections cuts a file at its headings, and a long section between its items,
// so that a note fits a prompt's budget. It leaves out the index's links to files.
func sections(file, text, dir string) []note {
	const targetBytes = 800
	var notes []note
	var heading, body string
	parts := map[string]int{}
	finish := func() {
		if body = strings.TrimSpace(body); body != "" {
			parts[heading]++
			n := note{key: file + "#" + heading + "#" + strconv.Itoa(parts[heading])}
			n.Title, n.Body, n.Kind = heading, body, memory.Fact
			notes = append(notes, n)
		}
		body = ""
	}
	fenced := false
	for line := range strings.Lines(redactName(text)) { // redact first, since a secret may span two sections
		title := strings.TrimLeft(line, "#")
		switch {
		case fenced:
		case title != line && strings.HasPrefix(title, " "):
			finish()
			heading = strings.TrimSpace(title)
			continue
		case file == claudecode.AutoMemoryIndex && linksToFile(line, dir):
			continue
		case len(body) > targetBytes && startsItem(line, body):
			finish()
		}
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			fenced = !fenced
		}
		body += line
	}
	finish()
	return notes
}

// startsItem reports whether a line starts a top-level list item or paragraph.
func startsItem(line, before string) bool {
	if line[0] <= ' ' { // indented or blank
		return false
	}
	return line[0] == '-' || line[0] == '*' || strings.HasSuffix(before, "\n\n")
}

// linksToFile reports whether a line is "- [Title](file.md) — hint", for a file that exists.
func linksToFile(line, dir string) bool {
	_, rest, _ := strings.Cut(line, "](")
	target, _, _ := strings.Cut(rest, ")")
	if !strings.HasPrefix(strings.TrimLeft(line, "-* "), "[") || filepath.Ext(target) != ".md" {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, target))
	return err == nil && filepath.IsLocal(target)
}
