package config

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/i18n"
)

// File is a data folder's config.toml, which need not exist. It is safe for
// concurrent use.
type File struct {
	home Home

	mu       sync.Mutex
	text     []byte // what the fields below were made from; nil if that could not be read
	config   Config
	err      error
	unknown  []error
	inDoubt  map[Table]bool // the tables with a setting that is invalid, or that err kept from being read
	wasValid bool           // the file has been loaded without an error, so config holds the last good values
}

// Open returns the data folder's config.toml, without reading it.
func Open(home Home) *File {
	return &File{home: home, config: Default()}
}

// Path returns where the file is.
func (f *File) Path() string { return f.home.Path("config.toml") }

// Load returns the current settings, and is cheap enough for every request.
//
// The Config is usable even with an error: a setting that a broken file does not yield keeps
// its last good value, or else gets a safe one. Storage.Path has none, so Check that table.
func (f *File) Load() (Config, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.refresh()
	return f.safeConfig(), f.err
}

func (f *File) refresh() {
	text, err := f.read()
	if err != nil {
		f.text, f.err, f.inDoubt = nil, err, map[Table]bool{}
		f.doubtUnread(nil)
	} else if f.text == nil || !bytes.Equal(text, f.text) {
		f.decode(parse(append([]byte{}, text...)))
	}
}

// Unknown returns an error for each key that the last Load did not know and
// therefore ignored.
func (f *File) Unknown() []error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.unknown
}

// Set changes one setting in the file and leaves the rest of its text alone.
func (f *File) Set(key, value string) error {
	return f.SetAll(map[string]string{key: value})
}

// SetAll changes several settings, or none if one is invalid. A missing file is
// first made from the commented defaults; one that is not TOML is left alone.
func (f *File) SetAll(values map[string]string) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	before, err := f.read()
	if err != nil {
		return err
	}
	text := before
	if len(bytes.TrimSpace(text)) == 0 {
		text = template(i18n.FromEnv())
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if text, err = f.edit(parse(text), name, values[name]); err != nil {
			return err
		}
	}
	if bytes.Equal(text, before) {
		return nil
	}
	if err := f.home.Create(); err != nil {
		return err
	}
	if err := f.makeFolders(parse(before), parse(text)); err != nil {
		return err
	}
	return atomicfile.Write(f.Path(), text, 0o600)
}

func (f *File) edit(doc document, name, value string) ([]byte, error) {
	key, err := new(Config).key(name)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(key.set(value), f.syntaxError(doc)); err != nil {
		return nil, err
	}
	return doc.with(key), nil
}

func (f *File) read() ([]byte, error) {
	data, err := os.ReadFile(f.Path())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, memory.Errorf(memory.Unavailable, "The settings cannot be read (%w). Check the file's permissions.", err)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

func (f *File) decode(doc document) {
	fresh, patched := Default(), f.config
	f.text, f.err, f.unknown, f.inDoubt = doc.text, f.syntaxError(doc), nil, map[Table]bool{}
	doc = doc.withoutBadLines()
	seen := map[string]bool{}
	for _, e := range doc.entries {
		err := fresh.Set(e.name, e.value)
		switch {
		case memory.CodeOf(err) == memory.NotFound && (!e.list || f.err == nil): // a bad line may have held a whole table
			f.unknown = append(f.unknown, f.errorAt(doc.line(e.start), err))
			continue
		case seen[e.name]:
			err = i18n.Messagef("%s is set twice. Remove one of the two lines.", e.name)
		case e.list:
			err = i18n.Messagef("%s takes one value. Remove the square brackets.", e.name)
		case err == nil:
			err = patched.Set(e.name, e.value)
		}
		if seen[e.name] = true; err != nil {
			f.err, f.inDoubt[tableOf(e.name)] = cmp.Or(f.err, f.errorAt(doc.line(e.start), err)), true
		}
	}
	if doc.syntaxErr != nil {
		f.doubtUnread(seen)
	}
	if f.config = patched; f.err == nil {
		f.config, f.wasValid = fresh, true
	}
}

func (f *File) syntaxError(doc document) error {
	if doc.syntaxErr == nil {
		return nil
	}
	return f.errorAt(doc.syntaxLine, i18n.Messagef(
		"This is not valid TOML (%v). Write key = value, with text in straight quotes ('C:\\folder' for backslashes), and save as UTF-8.", doc.syntaxErr))
}

func (f *File) errorAt(line int, err error) error {
	return memory.Errorf(memory.Invalid, "%s, line %d: %w", f.Path(), line, err)
}
