package importer

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/i18n"
)

// note is one memory in an auto memory folder.
type note struct {
	entry
	key          string   // unique within the folder
	place, text  string   // as in store.ImportedNote
	unusedFields []string // of its front matter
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
			for _, field := range n.unusedFields {
				r.ignore(memory.TitleOf(redactName(field)))
			}
			n.position = pos
			notes = append(notes, n)
		}
		return nil
	})
	return notes
}

func notesIn(file, text, dir string) []note {
	header, body, found := cutFrontMatter(text)
	if !found {
		return sections(file, text, dir)
	}
	n := note{key: file, unusedFields: header.unused}
	description := redactName(header.fields["description"])
	n.Title = memory.TitleOf(cmp.Or(description, redactName(header.fields["name"])))
	n.Body = cmp.Or(strings.TrimSpace(header.prose+body), description)
	if n.Title != description && !strings.Contains(n.Body, description) { // it is too long for a title
		n.Body = description + "\n\n" + n.Body
	}
	n.Kind, n.Session = memory.Fact, header.fields["originsessionid"]
	if kind := strings.ToLower(firstWord.FindString(header.fields["type"])); kind == "feedback" || kind == "user" {
		n.Kind = memory.Preference
	}
	n.Updated, _ = memory.ParseTime(header.fields["modified"], time.Local) // if this is missing, the file's time is used
	if n.Body == "" {
		return nil
	}
	return []note{n}
}

var firstWord = regexp.MustCompile(`\w+`)

// hasNoteWithFrontMatter reports whether a folder directly holds a file in auto memory's format.
func hasNoteWithFrontMatter(dir string) bool {
	names, _ := fs.Glob(os.DirFS(dir), "*.md") // fails only for a bad pattern
	return slices.ContainsFunc(names, func(name string) bool {
		text, _ := agent.ReadText(filepath.Join(dir, name)) // what cannot be read has no front matter
		header, _, _ := cutFrontMatter(text)
		return header.fields["type"] != ""
	})
}
