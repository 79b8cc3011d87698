// Package storetest opens real stores for tests.
package storetest

import (
	"os"
	"path/filepath"
	"sync"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// template holds the files of an empty store. Copying them is many times quicker
// than running the migrations again for each test.
var template = sync.OnceValues(func() (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "jiyi-template-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	s, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = data
	}
	return files, nil
})

// Open returns an empty store that is closed when the test ends.
func Open(tb testing.TB) *store.Store {
	tb.Helper()
	files, err := template()
	if err != nil {
		tb.Fatal(err)
	}
	dir := tb.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	s, err := store.Open(dir)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := s.Close(); err != nil {
			tb.Error(err)
		}
	})
	return s
}

// Project adds a project.
func Project(tb testing.TB, s *store.Store, name string, folders ...string) memory.Project {
	tb.Helper()
	p, err := s.SaveProject(memory.Project{Name: name, Folders: folders})
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// Memory saves a memory, as the rules' work unless it names its origin.
func Memory(tb testing.TB, s *store.Store, m memory.Memory) memory.Memory {
	tb.Helper()
	saved, err := s.SaveMemory(m, memory.ByRules)
	if err != nil {
		tb.Fatal(err)
	}
	return saved
}
