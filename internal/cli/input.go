package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"jiyi/core/memory"
)

// folder returns the absolute folder that --project names.
func (a *app) folder() (string, error) { return absolute(a.project) }

// absolute resolves a path that the user typed, where the shell may have left a ~.
func absolute(path string) (string, error) {
	if path == "~" || strings.HasPrefix(path, "~/") {
		home, err := os.UserHomeDir()
		return filepath.Join(home, path[1:]), err
	}
	return filepath.Abs(path)
}

// textOf joins arguments into one text. A lone "-" stands for standard input.
func textOf(args []string) (string, error) {
	if len(args) == 1 && args[0] == "-" {
		return readText(os.Stdin)
	}
	return checkedText(strings.Join(args, " "))
}

// readText reads a text as people save it, up to the largest that any command takes.
func readText(r io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, memory.MaxQueryBytes+1))
	if err != nil {
		return "", err
	}
	if len(data) > memory.MaxQueryBytes {
		return "", memory.Errorf(memory.Invalid, "The text is over 1 MB. A query may be that long, and a memory 64 KB.")
	}
	return checkedText(strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n"))
}

// checkedText refuses what JSON would silently garble.
func checkedText(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", memory.Errorf(memory.Invalid, "The text is not UTF-8. Save it as UTF-8 and try again.")
	}
	return strings.TrimSpace(text), nil
}
