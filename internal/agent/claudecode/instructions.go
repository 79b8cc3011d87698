package claudecode

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jiyi/internal/agent"

	"github.com/tidwall/gjson"
)

// ReadInstructions implements agent.InstructionFiles. Claude Code loads the CLAUDE.md
// files with their imports, the rules, and the top of auto memory.
func (Adapter) ReadInstructions(files agent.FileSet, folder, root string) []string {
	in := instructions{files: files, included: map[string]bool{}}
	in.includeFolder(ConfigDir())
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		in.include(filepath.Join(dir, "CLAUDE.md"), 0)
		in.include(filepath.Join(dir, "CLAUDE.local.md"), 0)
		in.includeFolder(filepath.Join(dir, ".claude"))
	}
	settings := []string{filepath.Join(folder, ".claude"), ConfigDir()}
	if readSetting(files, "autoMemoryEnabled", settings...).Type == gjson.False {
		return in.texts
	}
	chosen := chosenAutoMemory(readSetting(files, "autoMemoryDirectory", settings...))
	autoMemory := cmp.Or(chosen, filepath.Join(ConfigDir(), "projects", EncodedFolder(root), "memory"))
	return append(in.texts, loadedPart(files.Read(filepath.Join(autoMemory, AutoMemoryIndex))))
}

// InstructionFile implements agent.InstructionFiles. It prefers a file that exists.
func (Adapter) InstructionFile(folder string) string {
	folder = cmp.Or(folder, ConfigDir())
	usual := filepath.Join(folder, "CLAUDE.md")
	for _, path := range []string{usual, filepath.Join(folder, ".claude", "CLAUDE.md")} {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return usual
}

// instructions collects the texts of instruction files, each once.
type instructions struct {
	files    agent.FileSet
	included map[string]bool
	texts    []string
}

// includeFolder reads a .claude folder. Rules that name paths are loaded only
// when one of those is touched.
func (in *instructions) includeFolder(dir string) {
	if !in.files.Watch(dir) {
		return
	}
	in.include(filepath.Join(dir, "CLAUDE.md"), 0)
	_ = filepath.WalkDir(filepath.Join(dir, "rules"), func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			in.files.Watch(path)
		} else if filepath.Ext(path) == ".md" {
			if header, _ := CutFrontMatter(in.files.Read(path)); !strings.Contains(header, "\npaths:") {
				in.include(path, 0)
			}
		}
		return nil
	})
}

func (in *instructions) include(path string, depth int) {
	const maxDepth = 4
	if in.included[path] || depth > maxDepth {
		return
	}
	in.included[path] = true
	text, imports := parseInstructions(in.files.Read(path))
	in.texts = append(in.texts, text)
	for _, name := range imports {
		if name = agent.ExpandHome(name); !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		in.include(name, depth+1)
	}
}

// parseInstructions returns a file without its block comments, which Claude is
// not shown, and the files that it imports with @.
func parseInstructions(file string) (text string, imports []string) {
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

// loadedPart returns the first 200 lines of MEMORY.md, or the whole ones in its first 25 KB.
func loadedPart(index string) string {
	const maxLines, maxBytes = 200, 25_000
	var lines, size int
	for line := range strings.Lines(index) {
		if lines++; lines > maxLines || size+len(line) > maxBytes {
			break
		}
		size += len(line)
	}
	return index[:size]
}
