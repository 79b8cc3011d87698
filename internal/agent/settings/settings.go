// Package settings adds jiyi's entries to an agent's settings files and removes
// them again. The user's own entries, comments and order stay as they are.
package settings

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/i18n"
)

// backupSuffix names the copy of a file as it was before jiyi changed it.
const backupSuffix = ".before-jiyi"

// Syntax is a kind of settings file.
type Syntax interface {
	// normalize returns a text in the form in which it is edited and written, or why it is invalid.
	normalize(text string) (string, error)

	// equal reports whether two texts differ in nothing that a user would miss.
	equal(a, b string) bool
}

// Edit is jiyi's part of one file.
type Edit struct {
	Path   string
	Syntax Syntax

	// With and Without return the file's text with and without jiyi's entries.
	With, Without func(text string) string
}

// Install makes the edits. If one of the files cannot be read or edited, none changes.
func Install(edits ...Edit) error {
	files, err := readAll(edits)
	if err != nil {
		return err
	}
	edited := make([]string, len(files))
	for i, f := range files {
		if edited[i], err = f.Syntax.normalize(f.With(f.text)); err != nil {
			return memory.Errorf(memory.Invalid, "jiyi's entries do not fit into %s (%w), so it was left alone.", f.Path, err)
		}
	}
	for i, f := range files {
		if err := f.install(edited[i]); err != nil {
			return err
		}
	}
	return nil
}

// Uninstall undoes Install. A file in which nothing else has changed is restored
// to the byte, or removed if Install created it.
func Uninstall(edits ...Edit) error {
	files, err := readAll(edits)
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := f.uninstall(); err != nil {
			return err
		}
	}
	return nil
}

// Read returns the text of a file. A missing file is an empty one.
func Read(path string, syntax Syntax) (string, error) {
	f, err := read(Edit{Path: path, Syntax: syntax})
	return f.text, err
}

type file struct {
	Edit
	raw  []byte // as it is on disk; nil if it is missing
	text string
}

func readAll(edits []Edit) ([]file, error) {
	var files []file
	for _, edit := range edits {
		f, err := read(edit)
		if err != nil {
			return nil, err
		}
		files = append(files, f)
	}
	return files, nil
}

func read(edit Edit) (file, error) {
	raw, err := os.ReadFile(edit.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return file{}, err
	}
	text, err := edit.Syntax.normalize(string(bytes.TrimPrefix(raw, []byte("\uFEFF"))))
	if isUTF16(raw) {
		err = i18n.Messagef("it is saved as UTF-16, and must be UTF-8")
	}
	if err != nil {
		return file{}, memory.Errorf(memory.Invalid, "%s cannot be read (%w), and was left alone. Fix it, then try again.", edit.Path, err)
	}
	return file{edit, raw, text}, nil
}

// isUTF16 looks for a byte order mark, or for the zero byte of a first character that is ASCII.
func isUTF16(raw []byte) bool {
	start := raw[:min(len(raw), 2)]
	return string(start) == "\xff\xfe" || string(start) == "\xfe\xff" || bytes.Count(start, []byte{0}) == 1
}

// install writes the edited text. If the file had none of jiyi's entries, it is backed up first.
func (f file) install(edited string) error {
	if f.Syntax.equal(f.text, edited) {
		return nil
	}
	if f.raw != nil && f.Without(f.text) == f.text {
		if err := atomicfile.Write(f.Path+backupSuffix, f.raw, 0o600); err != nil {
			return err
		}
	}
	return f.write([]byte(edited))
}

func (f file) uninstall() error {
	left := f.Without(f.text)
	if left == f.text {
		return nil
	}
	left, err := f.Syntax.normalize(left)
	if err != nil {
		return err
	}
	backup, err := read(Edit{Path: f.Path + backupSuffix, Syntax: f.Syntax})
	unchanged := err == nil && f.Syntax.equal(f.Without(f.With(backup.text)), left)
	switch {
	case unchanged && backup.raw != nil:
		err = f.write(backup.raw)
	case unchanged && !isSymlink(f.Path):
		err = os.Remove(f.Path)
	default:
		err = f.write([]byte(left))
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(f.Path + backupSuffix) // which need not exist
}

func isSymlink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

func (f file) write(data []byte) error {
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(f.Path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(f.Path, data, mode)
}
