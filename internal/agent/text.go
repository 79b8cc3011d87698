package agent

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ExpandHome replaces a leading "~/" with the user's home folder.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// errNotText is returned for what is too large for a note, or no plain file.
var errNotText = errors.New("not a text file of at most 1 MB")

// ReadText reads a small text file, with "\n" at the end of its lines.
func ReadText(path string) (string, error) {
	const maxBytes = 1 << 20
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxBytes {
		return "", errNotText
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	data, err = io.ReadAll(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	return strings.ReplaceAll(string(data), "\r\n", "\n"), err
}
