package claudecode

import (
	"path/filepath"
	"strings"

	"jiyi/internal/agent"

	"github.com/tidwall/gjson"
)

// readSetting returns a key's value in the first of the folders whose settings have it.
func readSetting(files agent.FileSet, key string, dirs ...string) gjson.Result {
	for _, dir := range dirs {
		for _, name := range []string{"settings.local.json", "settings.json"} {
			if value := gjson.Get(files.Read(filepath.Join(dir, name)), key); value.Exists() {
				return value
			}
		}
	}
	return gjson.Result{}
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
