package move

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// anyPath is an absolute Unix or Windows path. Either can occur on any system, since
// a store may come from another machine.
type anyPath struct {
	windows  bool
	elements []string // for Windows, the first is the drive or the host
}

func parsePath(text string) (p anyPath, absolute bool) {
	text = strings.TrimPrefix(text, `\\?\`)
	p.windows = hasDriveLetter(text) || strings.HasPrefix(text, `\\`)
	if p.windows {
		text = strings.ReplaceAll(text, `\`, "/")
	} else if !strings.HasPrefix(text, "/") {
		return p, false
	}
	p.elements = strings.FieldsFunc(path.Clean("/"+text), func(r rune) bool { return r == '/' })
	return p, !p.windows || len(p.elements) > 0
}

// hasDriveLetter reports whether the first element of a path is a drive, such as C:.
func hasDriveLetter(text string) bool {
	drive, _, _ := strings.Cut(strings.ReplaceAll(text, `\`, "/"), "/")
	return len(drive) == 2 && drive[1] == ':' && unicode.IsLetter(rune(drive[0]))
}

// trimPrefix returns the elements after prefix, and whether the path starts with it.
func (p anyPath) trimPrefix(prefix anyPath) ([]string, bool) {
	n := len(prefix.elements)
	if p.windows != prefix.windows || n > len(p.elements) {
		return nil, false
	}
	return p.elements[n:], slices.EqualFunc(p.elements[:n], prefix.elements, p.sameName)
}

func (p anyPath) sameName(a, b string) bool {
	a, b = norm.NFC.String(a), norm.NFC.String(b)
	return a == b || p.windows && strings.EqualFold(a, b)
}

// rule is a parsed memory.PathRule.
type rule struct {
	from []anyPath // as given, and with its symlinks resolved
	to   string
}

func newRule(given memory.PathRule) (rule, error) {
	from := expandTyped(given.From)
	prefix, absolute := parsePath(from)
	if !absolute {
		return rule{}, errNotAbsolute(given.From)
	}
	to, err := LocalFolder(given.To)
	if err != nil {
		return rule{}, err
	}
	r := rule{from: []anyPath{prefix}, to: to}
	if filepath.IsAbs(from) {
		resolved, _ := parsePath(project.Canonical(from))
		r.from = append(r.from, resolved)
	}
	return r, nil
}

// apply returns a folder's new path, or the same path if the rule does not cover it.
func (r rule) apply(folder string) string {
	p, absolute := parsePath(folder)
	for _, prefix := range r.from {
		if rest, ok := p.trimPrefix(prefix); ok && absolute {
			return spellingOnDisk(filepath.Join(r.to, filepath.Join(rest...)))
		}
	}
	return folder
}

// expandTyped does for a typed path what a shell would: it removes quotes around it and expands ~.
func expandTyped(text string) string {
	text = strings.TrimSpace(text)
	quoted := len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[0] == text[len(text)-1]
	if quoted {
		text = text[1 : len(text)-1]
	}
	startsAtHome := text == "~" || strings.HasPrefix(filepath.ToSlash(text), "~/")
	if home, err := os.UserHomeDir(); err == nil && startsAtHome {
		return filepath.Join(home, text[1:])
	}
	return text
}

func errNotAbsolute(text string) error {
	return memory.Errorf(memory.Invalid, "%q is not an absolute folder. Give its full path.", text)
}

// LocalFolder checks a typed folder of this machine, and returns it in the form that
// projects store. It need not exist yet.
func LocalFolder(text string) (string, error) {
	folder := expandTyped(text)
	if !filepath.IsAbs(folder) {
		if _, absoluteElsewhere := parsePath(folder); absoluteElsewhere {
			return "", memory.Errorf(memory.Invalid, "%s is a path of another system. Restore a backup there, and run the move on that machine.", text)
		}
		return "", errNotAbsolute(text)
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return "", memory.Errorf(memory.Invalid, "%s is a file. Give the project's folder.", text)
	}
	return spellingOnDisk(filepath.Clean(folder)), nil
}

// spellingOnDisk returns a path with each name in the Unicode normalization that it
// has on disk.
func spellingOnDisk(folder string) string {
	parent := filepath.Dir(folder)
	if exists(folder) || parent == folder {
		return project.Canonical(folder)
	}
	parent, name := spellingOnDisk(parent), filepath.Base(folder)
	if !exists(filepath.Join(parent, name)) {
		entries, _ := os.ReadDir(parent) // if the parent is missing too, the name stays
		hasName := func(e os.DirEntry) bool { return norm.NFC.String(e.Name()) == norm.NFC.String(name) }
		if i := slices.IndexFunc(entries, hasName); i >= 0 {
			name = entries[i].Name()
		}
	}
	return project.Canonical(filepath.Join(parent, name))
}

func exists(folder string) bool {
	_, err := os.Stat(folder)
	return err == nil
}
