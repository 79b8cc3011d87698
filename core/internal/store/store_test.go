package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRecordsComeBackAsSaved(t *testing.T) {
	s := storetest.Open(t)
	project, err := s.SaveProject(memory.Project{
		Name: "商店", Folders: []string{"/src/b", "/src/a"}, Sealed: true, Overrides: memory.Overrides{Strictness: new(0)},
	})
	check(t, err)
	m := storetest.Memory(t, s, memory.Memory{
		Project: project.ID, Body: `用 "pnpm" {:id} <b>`, Keywords: []string{"pnpm"}, Pinned: true, Created: noon,
	})
	session := memory.Session{ID: "s1", Agent: "claude", Project: project.ID, ClientPID: 7, ReadTo: 1 << 40, Started: noon, Updated: noon}
	exchange := memory.Exchange{ID: "e1", Project: project.ID, Session: "s1", Prompt: "why?", Files: []string{"a.go"}, Created: noon}
	injection := memory.Injection{
		ID: "i1", Project: project.ID, Session: "s1", Trigger: memory.OnPrompt, Tokens: 9, Created: noon,
		Items: []memory.Injected{{Memory: m.ID, Evidence: memory.Evidence{Score: 0.5}}},
	}
	check(t, errors.Join(s.SaveSession(session), s.SaveExchange(exchange), s.SaveInjection(injection)))

	gotProject, err1 := s.ProjectAt("/src/a")
	gotMemory, err2 := s.MemoryByPrefix(m.ID[:4])
	gotSession, err3 := s.Session("s1")
	gotExchange, err4 := s.Exchange("e1")
	gotInjections, err5 := s.Injections(memory.InjectionFilter{Memory: m.ID, Trigger: memory.OnPrompt})
	check(t, errors.Join(err1, err2, err3, err4, err5))
	diff := cmp.Diff(project, gotProject) + cmp.Diff(m, gotMemory) + cmp.Diff(session, gotSession) +
		cmp.Diff(exchange, gotExchange) + cmp.Diff([]memory.Injection{injection}, gotInjections)
	if diff != "" {
		t.Error(diff)
	}
}

func TestFilters(t *testing.T) {
	s := storetest.Open(t)
	project := storetest.Project(t, s, "app").ID
	for i, m := range []memory.Memory{
		{Body: "old fix", Kind: memory.Fix, Files: []string{"db/Pool_100%.go"}},
		{Body: "pinned", Pinned: true, Reviewed: true},
		{Body: "archived", State: memory.Archived},
	} {
		m.Project, m.Created = project, noon.AddDate(0, 0, i)
		storetest.Memory(t, s, m)
	}
	for name, tc := range map[string]struct {
		filter memory.Filter
		want   []string
	}{
		"all":           {memory.Filter{}, []string{"archived", "pinned", "old fix"}},
		"state":         {memory.Filter{State: memory.Active}, []string{"pinned", "old fix"}},
		"kind":          {memory.Filter{Kind: memory.Fix}, []string{"old fix"}},
		"file":          {memory.Filter{File: "pool_100%"}, []string{"old fix"}},
		"no wildcard":   {memory.Filter{File: "d%go"}, nil},
		"pinned":        {memory.Filter{Pinned: true}, []string{"pinned"}},
		"unreviewed":    {memory.Filter{Unreviewed: true}, []string{"archived", "old fix"}},
		"dates":         {memory.Filter{Since: noon.AddDate(0, 0, 1), Before: noon.AddDate(0, 0, 2)}, []string{"pinned"}},
		"page":          {memory.Filter{Limit: 1, Offset: 1}, []string{"pinned"}},
		"offset alone":  {memory.Filter{Offset: 2}, []string{"old fix"}},
		"other project": {memory.Filter{Project: memory.Global}, nil},
	} {
		found, err := s.Memories(tc.filter)
		check(t, err)
		var got []string
		for _, m := range found {
			got = append(got, m.Body)
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestVersionsKeepWhatTheUserWroteAndBoundTheRest(t *testing.T) {
	s := storetest.Open(t)
	m, err := s.SaveMemory(memory.Memory{Project: memory.Global, Body: "by hand"}, memory.ByUser)
	check(t, err)
	first := m.Version
	m.Sources = []string{"e1"}
	if m = storetest.Memory(t, s, m); m.Version != first {
		t.Error("a new source made a new version")
	}
	for i := range 30 {
		m.Body = fmt.Sprint("turn ", i)
		m = storetest.Memory(t, s, m)
	}
	versions, err := s.Versions(m.ID)
	check(t, err)
	if len(versions) != 11 || versions[10].Memory.Body != "by hand" {
		t.Fatalf("got %d versions, the oldest %q", len(versions), versions[len(versions)-1].Memory.Body)
	}
	if versions[0].ID != m.Version || versions[0].Parent != versions[1].ID {
		t.Errorf("the latest version %+v does not follow %s", versions[0], versions[1].ID)
	}
}

func TestActivityCountsFailuresUntilASuccess(t *testing.T) {
	s := storetest.Open(t)
	now := noon
	s.Now = func() time.Time { now = now.Add(time.Hour); return now }
	check(t, errors.Join(s.RecordFailure("capture", "s1", errors.New("one")), s.RecordFailure("capture", "s1", errors.New("two"))))
	failures, err := s.Failures("capture")
	check(t, err)
	want := []memory.Activity{{Task: "capture", Subject: "s1", FailingSince: noon.Add(time.Hour), Failures: 2, Error: "two"}}
	if diff := cmp.Diff(want, failures); diff != "" {
		t.Error(diff)
	}

	check(t, s.RecordSuccess("capture", "s1"))
	failures, err1 := s.Failures("capture")
	whole, err2 := s.Activity("capture", "")
	check(t, errors.Join(err1, err2))
	if len(failures) != 0 || !whole.Succeeded.Equal(now) {
		t.Errorf("after a success: failures %v, task %+v", failures, whole)
	}
}

func TestANewerFormatIsRefusedUntouched(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "记忆 #1 100%")
	s, err := store.Open(dir)
	check(t, err)
	check(t, s.Close())
	path := filepath.Join(dir, store.DatabaseFile)
	db, err := sql.Open("sqlite", path)
	check(t, err)
	_, err = db.Exec("INSERT INTO _migrations (file, applied) VALUES ('jiyi_999_future', 1)")
	check(t, errors.Join(err, db.Close()))
	before, err := os.ReadFile(path)
	check(t, err)

	_, err = store.Open(dir)
	if memory.CodeOf(err) != memory.Conflict {
		t.Errorf("got %v, want a conflict", err)
	}
	after, err := os.ReadFile(path)
	check(t, err)
	if !bytes.Equal(before, after) {
		t.Error("the database was changed")
	}
}

func TestATextIsFoundInATask(t *testing.T) {
	s := storetest.Open(t)
	p := storetest.Project(t, s, "app")
	check(t, s.SaveExchange(memory.Exchange{ID: "e", Project: p.ID, Session: "s", Tasks: []memory.Task{{Text: "rotate p&ssw<rd"}}}))
	if found, err := s.Holding("P&ssw<rd"); err != nil || len(found.Exchanges) != 1 {
		t.Errorf("found %+v, %v", found, err)
	}
}

func TestAWholeIDIsNeverAmbiguous(t *testing.T) {
	s := storetest.Open(t)
	p := storetest.Project(t, s, "app")
	for _, id := range []string{"deploy-staging", "deploy"} {
		storetest.Memory(t, s, memory.Memory{ID: id, Project: p.ID, Body: id})
	}
	if m, err := s.MemoryByPrefix("deploy"); err != nil || m.ID != "deploy" {
		t.Errorf("got %+v, %v", m, err)
	}
}
