package claudecode

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// AutoMemoryIndex is the file of an auto memory folder that sessions start with.
const AutoMemoryIndex = "MEMORY.md"

// EncodedFolder returns the name under which Claude Code keeps a folder's
// transcripts and auto memory. Many folders have the same one.
func EncodedFolder(folder string) string {
	const longest = 200
	var hash int32
	var name []byte
	for _, unit := range utf16.Encode([]rune(folder)) {
		hash = 31*hash + int32(unit)
		if (unit < '0' || unit > '9') && (unit|0x20 < 'a' || unit|0x20 > 'z') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	if len(name) <= longest {
		return string(name)
	}
	return string(name[:longest]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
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
	return chosenAutoMemory(readSetting(ReadText, "autoMemoryDirectory", dir))
}

func chosenAutoMemory(setting gjson.Result) string {
	folder := expandHome(setting.Str)
	if !filepath.IsAbs(folder) {
		return ""
	}
	return filepath.Clean(folder)
}

// readSetting returns a key's value in the first of the folders whose settings have it.
func readSetting(read func(string) (string, error), key string, dirs ...string) gjson.Result {
	for _, dir := range dirs {
		for _, name := range []string{"settings.local.json", "settings.json"} {
			text, _ := read(filepath.Join(dir, name)) // most do not exist
			if value := gjson.Get(text, key); value.Exists() {
				return value
			}
		}
	}
	return gjson.Result{}
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// errNotText is returned for what is too large for a note, or no plain file.
var errNotText = errors.New("not a text file of at most 1 MB")

// ReadText reads a small text file, with "\n" at the end of its lines.
func ReadText(path string) (string, error) {
	const largest = 1 << 20
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > largest {
		return "", errNotText
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	data, err = io.ReadAll(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}

// CutFrontMatter splits a Markdown file into its YAML header, if any, and the rest.
func CutFrontMatter(text string) (header, body string) {
	rest, opened := strings.CutPrefix(strings.TrimLeft(text, "\n"), "---")
	header, body, closed := strings.Cut(rest, "\n---")
	if !opened || !closed {
		return "", text
	}
	return header, body
}
