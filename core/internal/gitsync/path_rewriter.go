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

// pathRewriter replaces this machine's folders in the memories that are sent: the
// project's folder with ".", and the user's home with "~".
type pathRewriter struct {
	roots []root // the longest first
}

// root is a local folder and its replacement.
type root struct {
	pattern *regexp.Regexp
	name    string
}

func newPathRewriter(p memory.Project) pathRewriter {
	var rewriter pathRewriter
	add := func(folder, name string) {
		if filepath.Dir(folder) != folder {
			rewriter.roots = append(rewriter.roots, root{wholePath(folder), "${1}" + name + "${2}"})
		}
	}
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, folder := range slices.SortedFunc(slices.Values(p.Folders), longestFirst) {
		add(folder, ".")
	}
	if home, err := os.UserHomeDir(); err == nil {
		add(home, "~")
	}
	return rewriter
}

// wholePath matches a folder where it starts a path and ends an element: /app in
// "在/app/main.go", but not in src/app or /app.old.
func wholePath(folder string) *regexp.Regexp {
	nameChars := `\w.-`
	if last, _ := utf8.DecodeLastRuneInString(folder); last >= utf8.RuneSelf {
		nameChars = `\pL` + nameChars
	}
	return regexp.MustCompile(`(^|[^\w./~-]|file://)` + regexp.QuoteMeta(folder) + `(\.?(?:[^` + nameChars + `]|$))`)
}

// document returns the part of a memory that is sent, with local folders replaced. Its
// sources, its pin and its other local fields are left out.
func (p pathRewriter) document(m memory.Memory) document {
	d := document{
		Kind: m.Kind, Title: p.text(m.Title), Body: strings.TrimSpace(p.text(normalizeText([]byte(m.Body)))),
		evidence: evidence{p.text(m.Quote), m.FixStatus},
		status:   statusOf(m), Author: m.Author, Created: m.Created, Updated: m.Updated,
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

func (p pathRewriter) text(text string) string {
	for _, r := range p.roots {
		for range 2 { // twice, since two paths with one character between them overlap as matches
			text = r.pattern.ReplaceAllString(text, r.name)
		}
	}
	return text
}

// insideProject drops the paths that lead outside the project on any system.
func insideProject(files []string) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		first, _, _ := strings.Cut(path.Clean(strings.ReplaceAll(file, `\`, "/")), "/")
		return first == "" || first == ".." || first == "~" || strings.Contains(first, ":")
	})
}
