package claudecode

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
)

// Instructions are what Claude Code itself gives a session at its start: the
// CLAUDE.md files with their imports, the rules, and the top of auto memory.
type Instructions struct {
	Texts []string

	consulted map[string]fileStamp // those that were missing too
	included  map[string]bool
}

type fileStamp struct{ size, modified int64 }

func stampOf(path string) fileStamp {
	info, err := os.Stat(path)
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{info.Size(), info.ModTime().UnixNano()}
}

// ReadInstructions reads what a session that starts in folder is given. The root
// is that of its main repository, or else the folder. A file that cannot be read counts as empty.
func ReadInstructions(configDir, folder, root string) *Instructions {
	in := &Instructions{consulted: map[string]fileStamp{}, included: map[string]bool{}}
	in.includeFolder(configDir)
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		in.include(filepath.Join(dir, "CLAUDE.md"), 0)
		in.include(filepath.Join(dir, "CLAUDE.local.md"), 0)
		in.includeFolder(filepath.Join(dir, ".claude"))
	}
	settings := []string{filepath.Join(folder, ".claude"), configDir}
	if readSetting(in.read, "autoMemoryEnabled", settings...).Type != gjson.False {
		chosen := chosenAutoMemory(readSetting(in.read, "autoMemoryDirectory", settings...))
		index, _ := in.read(filepath.Join(cmp.Or(chosen, filepath.Join(configDir, "projects", EncodedFolder(root), "memory")), AutoMemoryIndex))
		in.Texts = append(in.Texts, loadedPart(index))
	}
	return in
}

// Stale reports whether reading again could give something else.
func (in *Instructions) Stale() bool {
	for path, stamp := range in.consulted {
		if stampOf(path) != stamp {
			return true
		}
	}
	return false
}

func (in *Instructions) read(path string) (string, error) {
	in.consulted[path] = stampOf(path)
	return ReadText(path)
}

// includeFolder reads a .claude folder. Rules that name paths are loaded only
// when one of those is touched.
func (in *Instructions) includeFolder(dir string) {
	if stampOf(dir) == (fileStamp{}) {
		in.consulted[dir] = fileStamp{}
		return
	}
	in.include(filepath.Join(dir, "CLAUDE.md"), 0)
	_ = filepath.WalkDir(filepath.Join(dir, "rules"), func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			in.consulted[path] = stampOf(path)
		} else if filepath.Ext(path) == ".md" {
			text, _ := in.read(path)
			if header, _ := CutFrontMatter(text); !strings.Contains(header, "\npaths:") {
				in.include(path, 0)
			}
		}
		return nil
	})
}

func (in *Instructions) include(path string, depth int) {
	const deepest = 4
	if in.included[path] || depth > deepest {
		return
	}
	in.included[path] = true
	text, _ := in.read(path)
	text, imports := parseInstructions(text)
	in.Texts = append(in.Texts, text)
	for _, name := range imports {
		if name = expandHome(name); !filepath.IsAbs(name) {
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
	const mostLines, mostBytes = 200, 25_000
	var lines, size int
	for line := range strings.Lines(index) {
		if lines++; lines > mostLines || size+len(line) > mostBytes {
			break
		}
		size += len(line)
	}
	return index[:size]
}
