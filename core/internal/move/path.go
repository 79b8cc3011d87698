package move

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// anyPath is an absolute path of any system. Its text says which, since a store
// may come from another machine.
type anyPath struct {
	windows  bool
	elements []string // for Windows, the first is the drive or the host
}

func parse(text string) (p anyPath, absolute bool) {
	text = strings.TrimPrefix(text, `\\?\`)
	drive := len(text) >= 2 && text[1] == ':' && strings.ContainsRune("abcdefghijklmnopqrstuvwxyz", rune(text[0]|0x20)) &&
		(len(text) == 2 || text[2] == '\\' || text[2] == '/')
	if p.windows = drive || strings.HasPrefix(text, `\\`); p.windows {
		text = strings.ReplaceAll(text, `\`, "/")
	} else if !strings.HasPrefix(text, "/") {
		return p, false
	}
	p.elements = strings.FieldsFunc(path.Clean("/"+text), func(r rune) bool { return r == '/' })
	return p, !p.windows || len(p.elements) > 0
}

// below returns what follows a prefix in the path, if it starts with that.
func (p anyPath) below(prefix anyPath) ([]string, bool) {
	n := len(prefix.elements)
	if p.windows != prefix.windows || n > len(p.elements) || !slices.EqualFunc(p.elements[:n], prefix.elements, p.sameName) {
		return nil, false
	}
	return p.elements[n:], true
}

func (p anyPath) sameName(a, b string) bool {
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	return a == b || p.windows && strings.EqualFold(a, b)
}

// rule is a memory.PathRule that is ready for use.
type rule struct {
	from []anyPath // as given, and with its symlinks resolved
	to   string
}

func newRule(given memory.PathRule) (rule, error) {
	from := typed(given.From)
	prefix, absolute := parse(from)
	if !absolute {
		return rule{}, notAbsolute(given.From)
	}
	to, err := LocalFolder(given.To)
	r := rule{from: []anyPath{prefix}, to: to}
	if filepath.IsAbs(from) {
		resolved, _ := parse(project.Canonical(from))
		r.from = append(r.from, resolved)
	}
	return r, err
}

// apply returns where a folder goes, which is where it is if the rule does not cover it.
func (r rule) apply(folder string) string {
	p, absolute := parse(folder)
	for _, prefix := range r.from {
		if rest, ok := p.below(prefix); ok && absolute {
			return onDisk(filepath.Join(r.to, filepath.Join(rest...)))
		}
	}
	return folder
}

// typed returns a path as a shell would have passed it on.
func typed(text string) string {
	if text = strings.TrimSpace(text); len(text) > 1 && strings.Trim(text[:1], `"'`) == "" && text[0] == text[len(text)-1] {
		text = text[1 : len(text)-1]
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(text)+"/", "~/") {
		return filepath.Join(home, text[1:])
	}
	return text
}

func notAbsolute(text string) error {
	return memory.Errorf(memory.Invalid, "%q is not an absolute folder. Give its whole path.", text)
}

// LocalFolder returns a destination as projects store it. It need not exist yet.
func LocalFolder(text string) (string, error) {
	folder := typed(text)
	if _, elsewhere := parse(folder); elsewhere && !filepath.IsAbs(folder) {
		return "", memory.Errorf(memory.Invalid, "%s is a path of another system. Restore a backup there, and run the move on that machine.", text)
	} else if !filepath.IsAbs(folder) {
		return "", notAbsolute(text)
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return "", memory.Errorf(memory.Invalid, "%s is a file. Give the project's folder.", text)
	}
	return onDisk(filepath.Clean(folder)), nil
}

// onDisk spells a path as the disk does, where the same name may be composed in
// another way.
func onDisk(folder string) string {
	parent := filepath.Dir(folder)
	if exists(folder) || parent == folder {
		return project.Canonical(folder)
	}
	parent, name := onDisk(parent), filepath.Base(folder)
	if !exists(filepath.Join(parent, name)) {
		entries, _ := os.ReadDir(parent) // a missing folder offers no spelling
		if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return anyPath{}.sameName(e.Name(), name) }); i >= 0 {
			name = entries[i].Name()
		}
	}
	return project.Canonical(filepath.Join(parent, name))
}

func exists(folder string) bool {
	_, err := os.Stat(folder)
	return err == nil
}
