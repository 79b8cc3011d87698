package adapters

import (
	"database/sql"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver that the program links

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/testkit"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, name string, lines ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o600))
	return path
}

// readOn reads from a cursor to the end, and describes each entry that has a text.
func readOn(t *testing.T, path string, cursor *agent.Cursor, limit int64) (told []string) {
	t.Helper()
	head, found, err := ReadHead(path)
	if err != nil || !found {
		t.Fatalf("ReadHead(%s) = %v, %v", path, found, err)
	}
	adapter, err := For(head.Agent)
	check(t, err)
	names := map[agent.EntryKind]string{
		agent.UserSaid: "user", agent.AssistantSaid: "reply", agent.FileChanged: "changed", agent.CallFailed: "failed", agent.Rewound: "rewound", agent.TaskOpened: "task",
	}
	for more := true; more; {
		chunk, err := adapter.ReadTranscript(path, *cursor, limit)
		check(t, err)
		*cursor, more = chunk.Next, chunk.More
		for _, e := range chunk.Entries {
			if name := names[e.Kind]; name != "" {
				told = append(told, strings.TrimSpace(name+" "+e.Text[strings.LastIndex(e.Text, "\n")+1:]))
			}
		}
	}
	return told
}

// wantEntries reads a transcript at once, and then in the smallest steps.
func wantEntries(t *testing.T, path string, want ...string) {
	t.Helper()
	for _, limit := range []int64{math.MaxInt64, 1} {
		if got := readOn(t, path, new(agent.Cursor), limit); !slices.Equal(got, want) {
			t.Errorf("%d bytes at a time:\n got %q\nwant %q", limit, got, want)
		}
	}
}

func database(t *testing.T, statements string) (path string, exec func(string)) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "opencode.db")
	db, err := sql.Open("sqlite", path)
	check(t, err)
	t.Cleanup(func() { db.Close() })
	exec = func(statements string) {
		_, err := db.Exec(statements)
		check(t, err)
	}
	exec(statements)
	return path, exec
}

func TestRecordedSessionsAreReadWithoutWhatHooksAdded(t *testing.T) {
	dump, err := os.ReadFile(testkit.Shared(t, "agents", "opencode", "samples", "transcript.sql"))
	check(t, err)
	db, _ := database(t, string(dump))
	paths, err := TranscriptsIn(db)
	check(t, err)
	for _, name := range []string{"codex", "gemini"} {
		paths = append(paths, testkit.Shared(t, "agents", name, "samples", "transcript.jsonl"))
	}
	for _, path := range paths {
		got := readOn(t, path, new(agent.Cursor), math.MaxInt64)
		wantEntries(t, path, got...)
		text := strings.Join(got, "\n") + "\n"
		for part, times := range map[string]int{"user ": 2, "reply ": 3, "changed ": 1, "failed AssertionError": 1, "jiyi": 0, "context>": 0, `user "`: 0} {
			if strings.Count(text, part) != times {
				t.Errorf("%s: %q is not there %d times:\n%s", path, part, times, text)
			}
		}
	}
}

func TestAnUnknownFormatIsReported(t *testing.T) {
	db, _ := database(t, openCodeSchema+`CREATE TABLE session_message (session_id); INSERT INTO session_message VALUES ('ses_a')`)
	changed, _ := database(t, `CREATE TABLE session (id, parent_id); INSERT INTO session VALUES ('ses_a', NULL)`)
	for _, path := range []string{
		write(t, "codex.jsonl", `{"type":"session_meta","payload":{"id":"a","history_mode":"later"}}`),
		write(t, "chats/session-a.json", "{", `"sessionId": "a"`, "}"),
		db + "#ses_a",
		changed + "#ses_a",
	} {
		if _, _, err := ReadHead(path); err == nil {
			t.Errorf("%s is taken for a known format", path)
		}
	}
}

func TestASubagentsTranscriptIsNoSession(t *testing.T) {
	for _, path := range []string{
		write(t, "codex.jsonl", `{"type":"session_meta","payload":{"id":"a","thread_source":"subagent"}}`),
		write(t, "gemini.jsonl", `{"sessionId":"a","projectHash":"h","kind":"subagent"}`, geminiPrompt("a", "a task")),
	} {
		if _, found, err := ReadHead(path); found || err != nil {
			t.Errorf("%s: %v, %v", path, found, err)
		}
	}
}

const (
	geminiHeader  = `{"sessionId":"s","projectHash":"h","kind":"main"}`
	geminiUpdated = `{"$set":{"lastUpdated":"now"}}`
	geminiReload  = `{"$set":{"sessionId":"s"}}`
	geminiPatch   = `{"$patch":{"removeIds":["a"]}}`
)

func geminiCopy(id, text string) string {
	return fmt.Sprintf(`{"id":%q,"type":"user","content":[{"text":%q},{"text":"<hook_context>a memory</hook_context>"}]}`, id, text)
}

func geminiPrompt(id, text string) string { return geminiCopy(id, text) + "\n" + geminiUpdated }

func TestGeminiAcrossResumeCompressionAndRewind(t *testing.T) {
	lines := []string{geminiHeader, geminiPrompt("0", "<session_context>a folder</session_context>")}
	var want []string
	for _, step := range []struct {
		lines []string
		told  []string
		start memory.Trigger // for a prompt that comes next
	}{
		{nil, nil, memory.OnStartup},
		{[]string{geminiPrompt("x", "lost"), `{"$rewindTo":"x"}`}, []string{"user lost", "rewound"}, memory.OnCompact},
		{[]string{geminiPrompt("a", "one"), `{"id":"r","type":"gemini","content":"Done."}`, geminiUpdated}, []string{"user one", "reply Done."}, ""},
		{[]string{geminiReload}, nil, memory.OnResume},
		{[]string{geminiPrompt("b", "two")}, []string{"user two"}, ""},
		{[]string{geminiReload, geminiCopy("c", "a summary without its tag"), geminiCopy("d", "two"), geminiPatch, geminiUpdated}, nil, memory.OnCompact},
		{[]string{geminiPrompt("e", "three")}, []string{"user three"}, ""},
		{[]string{geminiReload, geminiPatch, geminiUpdated}, nil, memory.OnResume},
	} {
		lines, want = append(lines, step.lines...), append(want, step.told...)
		path := write(t, "session.jsonl", lines...)
		wantEntries(t, path, want...)

		adapter, _ := For(memory.Gemini)
		payload := fmt.Sprintf(`{"hook_event_name":"BeforeAgent","session_id":"s","transcript_path":%q,"prompt":"see @a\n--- Content from referenced files ---\na"}`, path)
		if e, err := adapter.ReadEvent(strings.NewReader(payload)); err != nil || e.Start != step.start || e.Prompt != "see @a" {
			t.Errorf("after %q: %+v, %v", step.lines, e, err)
		}
	}
}

const openCodeSchema = `
	CREATE TABLE session (id, project_id, parent_id, directory, title, permission, time_created, time_updated);
	CREATE TABLE message (id, session_id, time_created, time_updated, data);
	CREATE TABLE part (id, message_id, data);
	INSERT INTO session VALUES ('ses_a', 'p', NULL, '/app', 'A title', NULL, 1, 1);`

func TestOpenCodeAsItsRowsChange(t *testing.T) {
	db, exec := database(t, openCodeSchema)
	message := func(n int, info string, parts ...string) string {
		var statements strings.Builder
		fmt.Fprintf(&statements, `INSERT INTO message VALUES ('m%d', 'ses_a', %[1]d, %[1]d, '{"time":{"created":%[1]d%s}');`, n, info)
		for i, part := range parts {
			fmt.Fprintf(&statements, `INSERT INTO part VALUES ('p%d%d', 'm%[1]d', '%[3]s');`, n, i, part)
		}
		return statements.String()
	}
	text := func(words string) string { return `{"type":"text","text":"` + words + `"}` }
	const user, running, done = `},"role":"user"`, `},"role":"assistant"`, `,"completed":1},"role":"assistant"`
	const synthetic = `{"type":"text","text":"a memory","synthetic":true}`

	var cursor agent.Cursor
	for _, step := range []struct {
		statements string
		want       []string
	}{
		{message(1, user), nil},
		{`INSERT INTO part VALUES ('p1', 'm1', '` + text("one") + `');` + message(2, running, text("Do")), []string{"user one"}},
		{message(3, user, text("queued"), synthetic), nil},
		{`UPDATE part SET data = '` + text("Done.") + `' WHERE id = 'p20'; UPDATE message SET data = json_set(data, '$.time.completed', 1) WHERE id = 'm2'`, []string{"reply Done.", "user queued"}},
		{message(4, user, `{"type":"compaction"}`) + message(5, done+`,"summary":true`, text("a summary")) + message(6, user, synthetic), nil},
		{`DELETE FROM message WHERE time_created >= 3;` + message(7, user, text("instead")), []string{"rewound", "user instead"}},
		{message(8, running, text("Killed")) + message(9, done, `{"type":"tool","tool":"jiyi_search","state":{"status":"error","error":"a memory"}}`), []string{"reply Killed"}},
	} {
		exec(step.statements)
		if got := readOn(t, db+"#ses_a", &cursor, 1); !slices.Equal(got, step.want) {
			t.Errorf("after %s\n got %q\nwant %q", step.statements, got, step.want)
		}
	}
}
