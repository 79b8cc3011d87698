// Package storetest opens real stores for tests.
package storetest

import (
	"testing"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Open returns an empty store that is closed when the test ends.
func Open(tb testing.TB) *store.Store {
	tb.Helper()
	s, err := store.Open(tb.TempDir())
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
