package instructions

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
)

// Promote returns the change that adds a memory to the end of the file at path. It
// makes the change only if confirmed is that change's digest.
func Promote(m memory.Memory, path, confirmed string) (memory.Promotion, error) {
	before, mode, err := readFile(path)
	if err != nil {
		return memory.Promotion{}, err
	}
	change := memory.Promotion{Path: path, Context: lastLines(before), Addition: itemOf(m)}
	if plainOf(strings.TrimPrefix(before, "\uFEFF")).states(m.Body) {
		change.Addition = ""
		return change, nil
	}
	after := appended(before, change.Addition)
	change.Seal = fmt.Sprintf("%x", sha256.Sum256([]byte(path+"\x00"+after)))
	switch confirmed {
	case "":
		return change, nil
	case change.Seal:
		change.Written = true
		return change, write(path, after, mode)
	}
	return change, memory.Errorf(memory.Conflict, "The memory or %s has changed since you saw it. Look at the change again.", path)
}

func readFile(path string) (string, fs.FileMode, error) {
	const maxBytes = 1 << 20
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", 0o644, nil // it belongs to the repository, not to jiyi
	}
	if err == nil && info.Mode().IsRegular() && info.Size() <= maxBytes {
		if data, err := os.ReadFile(path); err == nil && utf8.Valid(data) {
			return string(data), info.Mode().Perm(), nil
		}
	}
	return "", 0, memory.Errorf(memory.Invalid, "%s is not a readable UTF-8 file of at most 1 MB. Add the text to it by hand.", path)
}

func write(path, text string, mode fs.FileMode) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700) // an agent's own folder may not exist yet
	if err == nil {
		err = atomicfile.Write(path, []byte(text), mode)
	}
	if err != nil {
		return memory.Errorf(memory.Unavailable, "%s cannot be written (%w). Add the text to it by hand.", path, err)
	}
	return nil
}

func lastLines(text string) string {
	const shown = 3
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(text, "\r", "")), "\n")
	return strings.Join(lines[max(0, len(lines)-shown):], "\n")
}

// itemOf writes a memory as an item of a list, in which nothing imports a file
// or opens a comment.
func itemOf(m memory.Memory) string {
	var lines []string
	fenced := false
	for line := range strings.Lines(strings.TrimSpace(m.Text())) {
		line = strings.TrimRight(line, " \t\r\n")
		if fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```"); !fenced {
			line = quoteMarkup(line)
		}
		lines = append(lines, strings.TrimRight("  "+line, " "))
	}
	if fenced {
		lines = append(lines, "  ```")
	}
	return "-" + strings.Join(lines, "\n")[1:] + "\n"
}

func quoteMarkup(line string) string {
	spans := strings.Split(line, "`")
	for i := 0; i < len(spans); i += 2 { // the others are code
		words := strings.Split(strings.ReplaceAll(spans[i], "\t", " "), " ")
		for j, word := range words {
			if strings.HasPrefix(word, "@") || strings.Contains(word, "<!--") {
				words[j] = "`" + word + "`"
			}
		}
		spans[i] = strings.Join(words, " ")
	}
	return strings.Join(spans, "`")
}

// appended keeps the file's own line endings, and joins a list that it ends with.
func appended(file, item string) string {
	gap := ""
	if file != "" && !strings.HasSuffix(file, "\n") {
		gap = "\n"
	}
	lines := strings.Split(strings.TrimSuffix(file, "\n"), "\n")
	if last := lines[len(lines)-1]; strings.TrimSpace(last) != "" && !strings.HasPrefix(last, "- ") && !strings.HasPrefix(last, "  ") {
		gap += "\n"
	}
	if strings.Contains(file, "\r\n") {
		return file + strings.ReplaceAll(gap+item, "\n", "\r\n")
	}
	return file + gap + item
}
