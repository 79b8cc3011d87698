package agent

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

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

// WithoutTags removes the elements with some tags from a text, and trims it.
func WithoutTags(text string, tags ...string) string {
	for _, tag := range tags {
		var kept strings.Builder
		for {
			before, rest, _ := strings.Cut(text, "<"+tag+">")
			_, after, closed := strings.Cut(rest, "</"+tag+">")
			if !closed {
				break
			}
			kept.WriteString(before)
			text = after
		}
		text = kept.String() + text
	}
	return strings.TrimSpace(text)
}
