package claudecode

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"

	"jiyi/internal/agent"

	"github.com/tidwall/gjson"
)

// ReadInstructions implements agent.InstructionFiles. Claude Code loads the CLAUDE.md
// files with their imports, the rules, and the top of auto memory.
func (Adapter) ReadInstructions(files agent.FileSet, folder, root string) []string {
	markdown := agent.NewMarkdown(files)
	includeFolder(markdown, files, ConfigDir())
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		markdown.Include(filepath.Join(dir, "CLAUDE.md"))
		markdown.Include(filepath.Join(dir, "CLAUDE.local.md"))
		includeFolder(markdown, files, filepath.Join(dir, ".claude"))
	}
	settings := []string{filepath.Join(folder, ".claude"), ConfigDir()}
	if readSetting(files, "autoMemoryEnabled", settings...).Type == gjson.False {
		return markdown.Texts
	}
	chosen := chosenAutoMemory(readSetting(files, "autoMemoryDirectory", settings...))
	autoMemory := cmp.Or(chosen, filepath.Join(ConfigDir(), "projects", EncodedFolder(root), "memory"))
	return append(markdown.Texts, loadedPart(files.Read(filepath.Join(autoMemory, AutoMemoryIndex))))
}

// InstructionFile implements agent.InstructionFiles. It prefers a file that exists.
func (Adapter) InstructionFile(folder string) string {
	folder = cmp.Or(folder, ConfigDir())
	usual := filepath.Join(folder, "CLAUDE.md")
	return cmp.Or(agent.FirstExisting(usual, filepath.Join(folder, ".claude", "CLAUDE.md")), usual)
}

// includeFolder reads a .claude folder. Rules that name paths are loaded only
// when one of those is touched.
func includeFolder(markdown *agent.Markdown, files agent.FileSet, dir string) {
	if !files.Watch(dir) {
		return
	}
	markdown.Include(filepath.Join(dir, "CLAUDE.md"))
	_ = filepath.WalkDir(filepath.Join(dir, "rules"), func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || entry.IsDir() {
			files.Watch(path)
		} else if filepath.Ext(path) == ".md" {
			if header, _ := CutFrontMatter(files.Read(path)); !strings.Contains(header, "\npaths:") {
				markdown.Include(path)
			}
		}
		return nil
	})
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
