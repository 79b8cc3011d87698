package claudecode

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
)

// copySuffix names the copy of a file as it was before jiyi changed it.
const copySuffix = ".before-jiyi"

// SettingsPath returns the file that holds the user's hooks.
func SettingsPath() string { return filepath.Join(ConfigDir(), "settings.json") }

// serversPath returns the file that holds the user's MCP servers.
func serversPath() string {
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		return filepath.Join(filepath.Dir(ConfigDir()), ".claude.json")
	}
	return filepath.Join(ConfigDir(), ".claude.json")
}

// jsonFile is one of Claude Code's files, in which jiyi has a few entries.
type jsonFile struct {
	path string
	raw  []byte // as it is on disk; nil if it is missing
	json string // one object
}

func readJSONFile(path string) (jsonFile, error) {
	raw, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return jsonFile{}, err
	}
	f := jsonFile{path: path, raw: raw, json: string(bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\uFEFF"))))}
	if f.json == "" {
		f.json = "{}"
	}
	var shape struct {
		Hooks   map[string][]json.RawMessage `json:"hooks"`
		Servers map[string]json.RawMessage   `json:"mcpServers"`
	}
	if err := json.Unmarshal([]byte(f.json), &shape); err != nil {
		return f, memory.Errorf(memory.Invalid, "%s is not as Claude Code writes it (%w), and was left alone. Mend it, then try again.", path, err)
	}
	return f, nil
}

// add writes the file with jiyi's entries. If it had none, a copy is kept first.
func (f jsonFile) add(with string, without func(string) string) error {
	if sameJSON(f.json, with) {
		return nil
	}
	if f.raw != nil && without(f.json) == f.json {
		if err := atomicfile.Write(f.path+copySuffix, f.raw, 0o600); err != nil {
			return err
		}
	}
	return f.write(with)
}

// remove takes jiyi's entries out. If nothing else has changed since they were
// added, the file is again what it was to the byte, or gone if it was missing.
func (f jsonFile) remove(without, with func(string) string) error {
	left := without(f.json)
	if left == f.json {
		return nil
	}
	before, err := readJSONFile(f.path + copySuffix)
	switch {
	case err != nil || !sameJSON(without(with(before.json)), left):
		if err := f.write(left); err != nil {
			return err
		}
		return os.RemoveAll(f.path + copySuffix) // which need not exist
	case before.raw != nil:
		return errors.Join(atomicfile.Write(f.path, before.raw, f.mode()), os.Remove(before.path))
	}
	if info, err := os.Lstat(f.path); err == nil && !info.Mode().IsRegular() {
		return f.write(left)
	}
	return os.Remove(f.path)
}

// write saves an object as Claude Code would, with its keys in their order.
func (f jsonFile) write(object string) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(object), "", "  "); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(f.path, append(indented.Bytes(), '\n'), f.mode())
}

func (f jsonFile) mode() fs.FileMode {
	if info, err := os.Stat(f.path); err == nil {
		return info.Mode().Perm()
	}
	return 0o600
}

func sameJSON(a, b string) bool {
	const canonical = `@pretty:{"sortKeys":true}|@ugly`
	return gjson.Get(a, canonical).Raw == gjson.Get(b, canonical).Raw
}
