package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

// machine is a store with some folders around it.
type machine struct {
	testing.TB
	store    *store.Store
	projects *project.Resolver
	root     string
}

func newMachine(tb testing.TB) machine {
	tb.Helper()
	s := storetest.Open(tb)
	s.Now = func() time.Time { return time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC) }
	return machine{tb, s, project.NewResolver(s), project.Canonical(tb.TempDir())}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (m machine) importer(request memory.Import) *Importer {
	return &Importer{Store: m.store, Projects: m.projects, Request: request, OnProgress: func(memory.ImportProgress) {}}
}

// folder makes a folder under the machine's root.
func (m machine) folder(name string) string {
	m.Helper()
	path := filepath.Join(m.root, name)
	if err := os.MkdirAll(path, 0o700); err != nil {
		m.Fatal(err)
	}
	return path
}

func (m machine) file(name, text string) string {
	m.Helper()
	path := filepath.Join(m.folder(filepath.Dir(name)), filepath.Base(name))
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		m.Fatal(err)
	}
	return path
}

// lines imports a text from within the folder "app".
func (m machine) lines(request memory.Import, text string) memory.Imported {
	m.Helper()
	request.From, request.Fallback = memory.FromLines, m.folder("app")
	return must(m.importer(request).Lines(m.Context(), strings.NewReader(text)))
}

// memories returns all of them, the oldest first.
func (m machine) memories() []memory.Memory {
	var all []memory.Memory
	for stored, err := range m.store.EachMemory("") {
		all = append(all, must(stored, err))
	}
	return all
}

func (m machine) change(stored memory.Memory, update memory.Update) {
	must(m.store.SaveMemory(update.Apply(stored), memory.ByUser))
}

// wantProjects checks each memory, written as "project: body".
func (m machine) wantProjects(want ...string) {
	m.Helper()
	var got []string
	for _, stored := range m.memories() {
		got = append(got, stored.ProjectName+": "+stored.Body)
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		m.Errorf("stored %q, want %q", got, want)
	}
}

// wantCounts checks those of a report's counts that are not zero.
func (m machine) wantCounts(report memory.Imported, want string) {
	m.Helper()
	var got []string
	for i, n := range []int{report.Added, report.Updated, report.Unchanged, report.Skipped, report.Refused} {
		if n > 0 {
			got = append(got, fmt.Sprint(n, " ", []string{"added", "updated", "unchanged", "skipped", "refused"}[i]))
		}
	}
	if strings.Join(got, ", ") != want {
		m.Errorf("report is %q, want %q; omissions %v", got, want, report.Omissions)
	}
}
