package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/memory"
)

// Canonical cleans an absolute path and resolves the symlinks in as much of it
// as exists. Projects' folders are stored in this form.
func Canonical(path string) string {
	path = filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Canonical(parent), filepath.Base(path))
	}
	return path
}

// Missing reports whether all of a project's folders are gone.
func Missing(p memory.Project) bool {
	return len(p.Folders) > 0 && !slices.ContainsFunc(p.Folders, func(folder string) bool { return !isGone(folder) })
}

// isGone reports whether a folder does not exist. It is false for one that is only unreadable.
func isGone(folder string) bool {
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// sameFolder reports whether two paths name the same folder. Unless both exist, they
// are compared as text, ignoring Unicode normalization.
func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return norm.NFC.String(a) == norm.NFC.String(b)
}

// selfAndParents returns dir and the folders above it, nearest first.
func selfAndParents(dir string) []string {
	folders := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// rebase returns where path would be if the folder from were moved to to. It returns
// path and false if path is not inside from.
func rebase(path, from, to string) (string, bool) {
	relative, err := filepath.Rel(from, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path, false
	}
	return filepath.Join(to, relative), true
}
