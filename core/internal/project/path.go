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
	return len(p.Folders) > 0 && !slices.ContainsFunc(p.Folders, func(folder string) bool { return !gone(folder) })
}

// gone is false for a folder that merely cannot be read.
func gone(folder string) bool {
	_, err := os.Stat(folder)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// sameFolder reports whether two paths are spellings of one folder. Names that
// differ only in Unicode composition are two folders only if both exist apart.
func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(infoA, infoB)
	}
	return norm.NFC.String(a) == norm.NFC.String(b)
}

// lineage returns dir and the folders above it, nearest first.
func lineage(dir string) []string {
	folders := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// rebase returns where path would be if the folder from were at to.
func rebase(path, from, to string) (string, bool) {
	relative, err := filepath.Rel(from, path)
	if err != nil || !filepath.IsLocal(relative) {
		return path, false
	}
	return filepath.Join(to, relative), true
}
