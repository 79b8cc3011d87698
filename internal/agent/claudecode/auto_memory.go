package claudecode

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"jiyi/internal/agent"

	"github.com/tidwall/gjson"
)

// AutoMemoryIndex is the file of an auto memory folder that sessions start with.
const AutoMemoryIndex = "MEMORY.md"

// EncodedFolder returns the name under which Claude Code keeps a folder's
// transcripts and auto memory. Many folders have the same one.
func EncodedFolder(folder string) string {
	const maxLength = 200
	var hash int32
	var name []byte
	for _, unit := range utf16.Encode([]rune(folder)) {
		hash = 31*hash + int32(unit)
		if (unit < '0' || unit > '9') && (unit|0x20 < 'a' || unit|0x20 > 'z') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	if len(name) <= maxLength {
		return string(name)
	}
	return string(name[:maxLength]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// FoldersEncodedAs returns the existing folders that have an encoded name.
func FoldersEncodedAs(name string) []string {
	root := string(filepath.Separator)
	if drive, _, found := strings.Cut(name, "--"); found && filepath.VolumeName(drive+":") != "" {
		root = drive + ":" + root
	}
	return foldersBelow(root, name)
}

func foldersBelow(dir, name string) []string {
	var found []string
	entries, _ := os.ReadDir(dir) // what cannot be listed is no candidate
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch encoded := EncodedFolder(path); {
		case !entry.IsDir():
		case encoded == name:
			found = append(found, path)
		case strings.HasPrefix(name, encoded+"-"):
			found = append(found, foldersBelow(path, name)...)
		}
	}
	return found
}

// ChosenAutoMemory returns the folder that a settings.json in dir, or its local
// twin, names as autoMemoryDirectory, or nothing.
func ChosenAutoMemory(dir string) string {
	return chosenAutoMemory(readSetting(agent.FileSet{}, "autoMemoryDirectory", dir))
}

func chosenAutoMemory(setting gjson.Result) string {
	folder := agent.ExpandHome(setting.Str)
	if !filepath.IsAbs(folder) {
		return ""
	}
	return filepath.Clean(folder)
}
