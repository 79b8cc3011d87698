package config

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"jiyi/core/memory"
)

// Home is the absolute path of the data folder.
type Home string

const defaultHome = "~/.jiyi"

// FindHome returns the folder that JIYI_HOME names, or else ~/.jiyi.
func FindHome() (Home, error) {
	path := expand(cmp.Or(os.Getenv("JIYI_HOME"), defaultHome))
	if inUserFolder(path) {
		return "", memory.Errorf(memory.Invalid, "Your home folder is not known. Set HOME, or set JIYI_HOME to the folder for jiyi's data.")
	}
	path, err := filepath.Abs(path)
	return Home(path), err
}

// IsDefault reports whether jiyi would find the folder without JIYI_HOME.
func (h Home) IsDefault() bool { return string(h) == expand(defaultHome) }

// Create makes the folder, for its owner alone, unless it exists.
func (h Home) Create() error {
	if err := os.MkdirAll(string(h), 0o700); err != nil {
		return memory.Errorf(memory.Unavailable, "The data folder cannot be made (%w). Set JIYI_HOME to a folder that you can write to.", err)
	}
	return nil
}

// CheckWritable writes about as much to the folder as a capture would.
func (h Home) CheckWritable() error {
	if err := h.Create(); err != nil {
		return err
	}
	probe, err := os.CreateTemp(string(h), ".probe-*")
	if err != nil {
		return err
	}
	defer os.Remove(probe.Name())
	_, err = probe.Write(make([]byte, 256<<10))
	return cmp.Or(err, probe.Close())
}

// Path returns a path inside the folder.
func (h Home) Path(names ...string) string {
	return filepath.Join(string(h), filepath.Join(names...))
}

// APIKeyFile returns the private file that may hold the openai distiller's key.
func (h Home) APIKeyFile() string { return h.Path("api-key") }

// ClaudeEnvFile returns the private file that may hold variables for the claude distiller.
func (h Home) ClaudeEnvFile() string { return h.Path("claude-env.json") }

// Resolve makes a setting's path absolute: ~ is the user's home folder, and a
// relative path starts at the data folder.
func (h Home) Resolve(path string) string {
	if path = expand(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return h.Path(path)
}

// CacheDir returns the absolute folder for downloaded models: JIYI_CACHE, or
// else one in the user's cache folder. It may not exist yet.
func CacheDir() string {
	if dir := os.Getenv("JIYI_CACHE"); dir != "" {
		dir, _ = filepath.Abs(expand(dir))
		return dir
	}
	if dir, err := os.UserCacheDir(); err == nil {
		return filepath.Join(dir, "jiyi")
	}
	home, _ := FindHome()
	return home.Path("cache")
}

// expand replaces a leading ~, if the user's home folder is known.
func expand(path string) string {
	if user, err := os.UserHomeDir(); err == nil && inUserFolder(path) {
		return filepath.Join(user, path[1:])
	}
	return path
}

func inUserFolder(path string) bool {
	return strings.HasPrefix(filepath.ToSlash(path)+"/", "~/")
}
