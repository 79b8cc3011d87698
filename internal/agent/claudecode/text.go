package claudecode

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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
