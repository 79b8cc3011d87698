package agent

import (
	"path/filepath"
	"strings"
)

// Markdown collects the texts of instruction files that import others with @path.
type Markdown struct {
	Texts []string

	files    FileSet
	included map[string]bool
}

// NewMarkdown returns a Markdown that reads through files.
func NewMarkdown(files FileSet) *Markdown {
	return &Markdown{files: files, included: map[string]bool{}}
}

// Include adds a file and its imports, each once.
func (m *Markdown) Include(path string) { m.include(path, 0) }

func (m *Markdown) include(path string, depth int) {
	const maxDepth = 4
	if m.included[path] || depth > maxDepth {
		return
	}
	m.included[path] = true
	text, imports := parseMarkdown(m.files.Read(path))
	m.Texts = append(m.Texts, text)
	for _, name := range imports {
		m.include(Absolute(ExpandHome(name), filepath.Dir(path)), depth+1)
	}
}

// parseMarkdown returns a file without its block comments, which an agent
// may not be shown, and the files that it imports with @.
func parseMarkdown(file string) (text string, imports []string) {
	var kept strings.Builder
	var fenced, commented bool
	for line := range strings.Lines(file) {
		start := strings.TrimSpace(line)
		if commented = commented || !fenced && strings.HasPrefix(start, "<!--"); commented {
			commented = !strings.Contains(line, "-->")
			continue
		}
		kept.WriteString(line)
		if fenced = fenced != strings.HasPrefix(start, "```"); fenced {
			continue
		}
		for i, span := range strings.Split(line, "`") {
			for word := range strings.FieldsSeq(span) {
				if name, found := strings.CutPrefix(word, "@"); found && i%2 == 0 {
					imports = append(imports, name)
				}
			}
		}
	}
	return kept.String(), imports
}
