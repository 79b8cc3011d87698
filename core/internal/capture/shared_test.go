package capture

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/testkit"
)

// captureAll captures every transcript under a folder twice, and returns the
// exchanges by id with each file's records.
func (r *rig) captureAll(root string) (map[string]memory.Exchange, map[string][]gjson.Result) {
	t := r.tb
	t.Helper()
	records := map[string][]gjson.Result{}
	r.check(filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".jsonl" {
			return err
		}
		data, err := os.ReadFile(path)
		for line := range strings.Lines(string(data)) {
			records[path] = append(records[path], gjson.Parse(line))
		}
		return err
	}))
	for round := range 2 {
		for _, path := range slices.Sorted(maps.Keys(records)) {
			report, err := r.Transcript(t.Context(), path, "")
			r.check(err)
			if round > 0 && report.Exchanges+report.Added+report.Updated > 0 || report.Skipped[memory.SkipInvalidLine] > 0 {
				t.Errorf("read %d of %s: %+v", round+1, path, report)
			}
		}
	}
	for _, m := range r.memories("") {
		t.Logf("%.8s %s: %s\n%s\n%v %v", m.Session, m.Kind, m.Title, m.Body, m.Files, m.Keywords)
	}
	sessions, err := r.store.Sessions("", 0, 0)
	r.check(err)
	exchanges := map[string]memory.Exchange{}
	for _, session := range sessions {
		for _, e := range r.chat(session.ID).exchanges() {
			exchanges[e.ID] = e
		}
	}
	return exchanges, records
}

func comparePrompts(t *testing.T, got map[string]memory.Exchange, want map[string]string) {
	t.Helper()
	for id, words := range want {
		if e, found := got[id]; !found || !strings.Contains(e.Prompt, words) {
			t.Errorf("exchange %s has the prompt %q, want %q in it", id, e.Prompt, words)
		}
	}
	for id, e := range got {
		if _, wanted := want[id]; !wanted {
			t.Errorf("exchange %s is no prompt: %q", id, e.Prompt)
		}
		all := strings.Join(slices.Concat([]string{e.Prompt, e.Answer}, e.Notes, e.Errors), "\n")
		for _, byClient := range []string{
			"<command-", "<local-command", "<bash-", "<ide_", "<system-reminder>", "<task-notification>", "<tool_use_error>", "\x1b",
			"[Request interrupted", "This session is being continued", "hook additional context", "Login expired", "No response requested", "The user doesn't want",
		} {
			if strings.Contains(all, byClient) {
				t.Errorf("exchange %s holds %q", id, byClient)
			}
		}
	}
}

// typedText returns the start of a record's last text.
func typedText(record gjson.Result) string {
	content := record.Get("message.content")
	if texts := content.Get(`#(type=="text")#.text`).Array(); content.IsArray() {
		content = texts[len(texts)-1]
	}
	text := []rune(strings.TrimSpace(content.Str))
	return string(text[:min(len(text), 100)])
}

func TestEveryPromptOfPublishedSessionsIsOneExchange(t *testing.T) {
	root := testkit.Shared(t, "eval", "transcripts")
	r := newRig(t)
	got, records := r.captureAll(root)

	var manifest []struct {
		File  string
		Lines []int `json:"human_prompt_lines"`
	}
	data, err := os.ReadFile(filepath.Join(root, "MANIFEST.json"))
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	if err != nil {
		t.Fatal(err)
	}
	// Beside the manifest's prompts: two custom commands, and a program's prompt that no field marks.
	others := map[string]map[int]string{
		"5c0375b4": {1: "/orchestrator @CLAUDE.md を最新"}, "7acd37a8": {3: "/init"}, "982581eb": {2: "Summarize this part"},
	}
	want := map[string]string{}
	for _, file := range manifest {
		lines := records[filepath.Join(root, file.File)]
		for _, n := range file.Lines {
			want[lines[n-1].Get("uuid").Str] = typedText(lines[n-1])
		}
		for n, words := range others[filepath.Base(file.File)[:8]] {
			want[lines[n-1].Get("uuid").Str] = words
		}
	}
	// In one session, the user went back over three prompts.
	for _, file := range manifest {
		if strings.HasPrefix(filepath.Base(file.File), "03eb5929") {
			for _, n := range file.Lines[1:4] {
				delete(want, records[filepath.Join(root, file.File)][n-1].Get("uuid").Str)
			}
		}
	}
	comparePrompts(t, got, want)

	// These sessions hold a choice and two bugs, and no standing wish.
	r.none(memory.Preference)
	for _, word := range []string{"let's do vite", "expandGraphCandidates", "outputHookResponse"} {
		if !slices.ContainsFunc(r.memories(""), func(m memory.Memory) bool { return m.Kind != memory.Progress && strings.Contains(m.Body, word) }) {
			t.Errorf("no memory holds %q", word)
		}
	}
}

func TestEveryPromptToTheRealClientIsOneExchange(t *testing.T) {
	got, records := newRig(t).captureAll(testkit.Shared(t, "claude-code", "transcripts"))

	want := map[string]string{}
	var injected []string
	for _, lines := range records {
		for _, record := range lines {
			id, source := record.Get("uuid").Str, record.Get("promptSource").Str
			switch {
			case record.Get("isSidechain").Bool():
			case source == "typed" && typedText(record) == "hang here": // taken back with Esc
			case source == "typed" || source == "sdk":
				want[id] = typedText(record)
			case record.Get("origin.kind").Str == "human":
				want[id] = "/greet 世界"
			case record.Get("attachment.origin.kind").Str == "human":
				want[id] = record.Get("attachment.prompt").Str
			case record.Get("userFeedback").Exists():
				want[id] = record.Get("userFeedback").Str
			case record.Get("toolUseResult.answers").Exists():
				want[id] = "Which package manager? → pnpm"
			case record.Get("attachment.type").Str == "hook_additional_context":
				injected = append(injected, record.Get("attachment.content.0").Str)
			}
		}
	}
	comparePrompts(t, got, want)
	if len(injected) == 0 {
		t.Fatal("the transcripts hold no injection to look for")
	}
	for _, e := range got {
		if i := slices.IndexFunc(injected, func(text string) bool { return strings.Contains(e.Prompt+e.Answer+strings.Join(e.Notes, ""), text) }); i >= 0 {
			t.Errorf("exchange %s holds the injection %q", e.ID, injected[i])
		}
	}
}

// These sessions have parallel calls, compactions, resumes and missing records, and no rewind.
func TestNothingInRealSessionsIsTakenForARewind(t *testing.T) {
	sets, err := filepath.Glob(filepath.Join(testkit.Shared(t, "eval", "sessions"), "*.jsonl.gz"))
	r := newRig(t)
	r.check(err)
	prompts := 0
	for _, set := range sets {
		packed, err := os.ReadFile(set)
		r.check(err)
		unpacker, err := gzip.NewReader(bytes.NewReader(packed))
		r.check(err)
		sessions, err := io.ReadAll(unpacker)
		r.check(err)
		for session := range strings.Lines(string(sessions)) {
			var lines []string
			for _, record := range gjson.Get(session, "records").ForEach {
				lines = append(lines, record.Raw)
			}
			c := r.chat(gjson.Get(session, "session").Str).write(strings.Join(lines, "\n") + "\n")
			p, err := claudecode.Adapter{}.ReadTranscript(c.path, agent.Cursor{}, math.MaxInt64)
			r.check(err)
			r.check(os.Remove(c.path))
			for _, entry := range p.Entries {
				switch entry.Kind {
				case agent.UserSaid:
					prompts++
				case agent.Rewound:
					t.Errorf("%s: record %s of session %s counts as rewound", filepath.Base(set), entry.ID, c.id)
				}
			}
		}
	}
	if t.Log(prompts, "prompts"); prompts == 0 {
		t.Error("no prompt was read")
	}
}
