package agent

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// ExpandHome replaces a leading "~/" with the user's home folder.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[1:])
	}
	return path
}

// FolderFromEnv returns the absolute path of the folder that a variable names, or else of the usual one.
func FolderFromEnv(variable, usual string) string {
	dir, _ := filepath.Abs(ExpandHome(cmp.Or(os.Getenv(variable), usual))) // fails only without a working folder
	return dir
}

// Absolute resolves a relative path against a folder. An empty path stays empty.
func Absolute(path, folder string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

// FirstExisting returns the first of the paths that exists, or "".
func FirstExisting(paths ...string) string {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}
