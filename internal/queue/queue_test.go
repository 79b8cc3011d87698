package queue

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"jiyi/internal/agent"
	"jiyi/internal/config"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func put(t *testing.T, q Queue, jobs ...Job) {
	t.Helper()
	for _, job := range jobs {
		if err := q.Put(job); err != nil {
			t.Fatal(err)
		}
	}
}

func take(t *testing.T, q Queue, want ...Job) []Entry {
	t.Helper()
	entries, err := q.Take()
	if err != nil || !slices.EqualFunc(entries, want, func(e Entry, job Job) bool { return e.Job == job }) {
		t.Fatalf("Take() = %+v, %v; want %+v", entries, err, want)
	}
	return entries
}

func TestASessionKeepsItsLatestJobUntilItIsDone(t *testing.T) {
	q := Open(config.Home(t.TempDir()))
	take(t, q)
	other := Job{Session: "../会话", Event: "Stop", Time: noon.Add(time.Second)}
	end := Job{Session: "a", Event: agent.SessionEnd, Transcript: "/t/a.jsonl", Attended: true, ClientPID: 7, Time: noon.Add(time.Hour)}
	put(t, q, Job{Session: "a", Event: "Stop", Time: noon}, end, other)

	take(t, q, other, end)
	for _, entry := range take(t, q, other, end) {
		if err := entry.Done(); err != nil {
			t.Fatal(err)
		}
	}
	take(t, q)
}

func TestAJobPutDuringWorkSurvivesIt(t *testing.T) {
	q := Open(config.Home(t.TempDir()))
	first, second := Job{Session: "a", Event: "Stop", Time: noon}, Job{Session: "a", Event: agent.SessionEnd, Time: noon}
	put(t, q, first)
	entry := take(t, q, first)[0]
	put(t, q, second)
	if err := entry.Done(); err != nil {
		t.Fatal(err)
	}
	if pending, err := q.Pending(); err != nil || !slices.Equal(pending, []Job{second}) {
		t.Errorf("Pending() = %+v, %v", pending, err)
	}
	take(t, q, second)
}

func TestFilesThatHoldNoJobAreDropped(t *testing.T) {
	q := Open(config.Home(t.TempDir()))
	job := Job{Session: "a", Event: "Stop", Time: noon}
	put(t, q, job)
	for name, content := range map[string]string{"cut.json": `{"session":"b","ev`, "empty.json": "", "odd.taken": "{}"} {
		if err := os.WriteFile(filepath.Join(q.dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	take(t, q, job)
	if files, _ := os.ReadDir(q.dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestOldJobsGoOnlyWithTheirTranscripts(t *testing.T) {
	q := Open(config.Home(t.TempDir()))
	transcript := filepath.Join(t.TempDir(), "kept.jsonl")
	if err := os.WriteFile(transcript, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	kept := Job{Session: "kept", Event: "Stop", Transcript: transcript, Time: noon}
	put(t, q, kept, Job{Session: "gone", Event: "Stop", Transcript: transcript + ".gone", Time: noon})

	later := Job{Session: "new", Event: agent.SessionStart, Time: time.Now().Add(transcriptLifetime + time.Hour).UTC()}
	put(t, q, later)
	take(t, q, kept, later)
}
