package gitsync

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"jiyi/core/memory"
)

// portable makes a project's memories fit to leave the machine.
type portable struct {
	roots []root // the longest first
}

// root is a folder of this machine, and what is written in its place.
type root struct {
	pattern *regexp.Regexp
	name    string
}

func portableOf(p memory.Project) portable {
	var made portable
	add := func(folder, name string) {
		if filepath.Dir(folder) != folder {
			made.roots = append(made.roots, root{wholePath(folder), "${1}" + name + "${2}"})
		}
	}
	for _, folder := range slices.SortedFunc(slices.Values(p.Folders), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		add(folder, ".")
	}
	if home, err := os.UserHomeDir(); err == nil {
		add(home, "~")
	}
	return made
}

// wholePath matches a folder where it starts a path and ends an element: /app in
// "在/app/main.go", but not in src/app or /app.old.
func wholePath(folder string) *regexp.Regexp {
	goesOn := `\w.-`
	if last, _ := utf8.DecodeLastRuneInString(folder); last >= utf8.RuneSelf {
		goesOn = `\pL` + goesOn
	}
	return regexp.MustCompile(`(^|[^\w./~-]|file://)` + regexp.QuoteMeta(folder) + `(\.?(?:[^` + goesOn + `]|$))`)
}

// document returns what travels of a memory. Its sources, its pin and the rest of
// its bookkeeping stay here, and so do the project's folder and the user's home.
func (p portable) document(m memory.Memory) document {
	d := document{
		Kind: m.Kind, Title: p.text(m.Title), Body: strings.TrimSpace(p.text(plainText([]byte(m.Body)))),
		evidence: evidence{p.text(m.Quote), m.FixStatus},
		standing: standingOf(m), Author: m.Author, Created: m.Created, Updated: m.Updated,
	}
	for _, keyword := range m.Keywords {
		d.Keywords = append(d.Keywords, p.text(keyword))
	}
	for _, file := range m.Files {
		d.Files = append(d.Files, strings.TrimPrefix(p.text(file), "./"))
	}
	d.Files = insideProject(d.Files)
	return d
}

func (p portable) text(text string) string {
	for _, r := range p.roots {
		for range 2 { // one character may end a path and start the next
			text = r.pattern.ReplaceAllString(text, r.name)
		}
	}
	return text
}

// insideProject keeps the paths that lead nowhere else, on any system.
func insideProject(files []string) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		first, _, _ := strings.Cut(path.Clean(strings.ReplaceAll(file, `\`, "/")), "/")
		return first == "" || first == ".." || first == "~" || strings.Contains(first, ":")
	})
}
