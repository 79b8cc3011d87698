package claudecode

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
)

func transcriptFile(tb testing.TB, content string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "session.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// readInChunks reads to the end, and returns the chunks as one.
func readInChunks(tb testing.TB, path string, limit int64) agent.Chunk {
	tb.Helper()
	all := agent.Chunk{More: true}
	for all.More {
		p, err := Adapter{}.ReadTranscript(path, all.Next, limit)
		if err != nil || p.Restarted {
			tb.Fatalf("ReadTranscript() = %+v, %v", p, err)
		}
		p.Entries, p.Invalid, p.Oversized = append(all.Entries, p.Entries...), all.Invalid+p.Invalid, all.Oversized+p.Oversized
		all = p
	}
	return all
}

func userLine(content, fields string) string {
	return `{"type":"user","uuid":"u","message":{"content":` + content + `}` + fields + "}\n"
}

func callLine(name, input string) string {
	return `{"type":"assistant","cwd":"/app","message":{"content":[{"type":"tool_use","id":"c","name":"` + name + `","input":` + input + `}]}}` + "\n"
}

func resultLine(content string, failed bool, fields string) string {
	return userLine(fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"c","content":%s,"is_error":%t}]`, content, failed), fields)
}

func said(via memory.Via, text string) []agent.Entry {
	return []agent.Entry{{Kind: agent.UserSaid, ID: "u", Via: via, Text: text}}
}

var recordScenarios = []struct {
	name, lines string
	want        []agent.Entry
}{
	{"a prompt", userLine(`" 你好\r\n\u001b[1mworld\u0000 "`, ""), said(memory.ViaPrompt, "你好\nworld")},
	{"IDE blocks", userLine(`[{"type":"text","text":"<ide_selection>x</ide_selection>"},{"type":"text","text":"why?"}]`, ""), said(memory.ViaPrompt, "why?")},
	{"a reminder within a prompt", userLine(`"<system-reminder>x</system-reminder>fix it"`, ""), said(memory.ViaPrompt, "fix it")},
	{"only an image", userLine(`[{"type":"image"}]`, ""), said(memory.ViaPrompt, "[Image]")},
	{
		"a custom command",
		userLine(`"<command-message>x</command-message><command-name>/deploy</command-name><command-args>to prod</command-args>"`, ""),
		said(memory.ViaCommand, "/deploy to prod"),
	},
	{"a built-in command", userLine(`"<command-name>/model</command-name><command-args>opus</command-args>"`, ""), nil},
	{"a shell escape", userLine(`"<bash-input>ls</bash-input>"`, ""), nil},
	{"a flagged text", userLine(`"x"`, `,"isMeta":true`) + userLine(`"x"`, `,"isCompactSummary":true`), nil},
	{"an unknown origin", userLine(`"x"`, `,"origin":{"kind":"scheduler"}`), nil},
	{"a subagent", userLine(`"x"`, `,"isSidechain":true`), nil},
	{
		"a prompt in mid-turn",
		`{"type":"attachment","uuid":"u","attachment":{"type":"queued_command","prompt":"use tabs","origin":{"kind":"human"}}}`,
		said(memory.ViaPrompt, "use tabs"),
	},
	{"a queued notice", `{"type":"attachment","uuid":"u","attachment":{"type":"queued_command","prompt":"x","commandMode":"task-notification"}}`, nil},
	{"an injection", `{"type":"attachment","uuid":"u","attachment":{"type":"hook_additional_context","content":["x"]}}`, nil},
	{"a rejection", resultLine(`"The user doesn't want to proceed"`, true, `,"userFeedback":"use pnpm"`), said(memory.ViaRejection, "use pnpm")},
	{"an old client's rejection", resultLine(`"The user doesn't want to proceed, the user said:\nuse pnpm"`, true, ""), said(memory.ViaRejection, "use pnpm")},
	{"a rejection without a reason", resultLine(`"The user doesn't want to proceed"`, true, ""), nil},
	{"answers", resultLine(`"x"`, false, `,"toolUseResult":{"answers":{"Which?":"A","And\nthen?":"B"}}`), said(memory.ViaAnswer, "Which? → A\nAnd then? → B")},
	{"a client's notice", `{"type":"assistant","message":{"model":"<synthetic>","content":"Login expired"}}`, nil},
	{
		"thinking and text",
		`{"type":"assistant","message":{"content":[{"type":"thinking","thinking":"x"},{"type":"text","text":"Done."}]}}`,
		[]agent.Entry{{Kind: agent.AssistantSaid, Text: "Done."}},
	},
	{
		"an edit", callLine("Write", `{"file_path":"a.go"}`) + resultLine(`"ok"`, false, ""),
		[]agent.Entry{{Kind: agent.ToolCalled}, {Kind: agent.CallSucceeded, Tool: memory.EditTool, Call: "a.go"}, {Kind: agent.FileChanged, Text: filepath.Join("/app", "a.go")}},
	},
	{
		"a failed edit", callLine("Edit", `{"file_path":"/a.go"}`) + resultLine(`"<tool_use_error>not found</tool_use_error>"`, true, ""),
		[]agent.Entry{{Kind: agent.ToolCalled}, {Kind: agent.CallFailed, Tool: memory.EditTool, Call: "/a.go", Text: "not found"}},
	},
	{
		"a call that never ran", callLine("Bash", `{"command":"make"}`) + resultLine(`"<tool_use_error>Sibling tool call errored</tool_use_error>"`, true, ""),
		[]agent.Entry{{Kind: agent.ToolCalled}},
	},
	{
		"a rejected command", callLine("Bash", `{"command":"npm i"}`) + resultLine(`"The user doesn't want to proceed"`, true, `,"userFeedback":"use pnpm"`),
		[]agent.Entry{{Kind: agent.ToolCalled}, {Kind: agent.UserSaid, ID: "u", Via: memory.ViaRejection, Text: "use pnpm", Tool: memory.ShellTool, Call: "npm i"}},
	},
	{
		"a failed command", callLine("Bash", `{"command":"make"}`) + resultLine(`[{"type":"text","text":"boom"}]`, true, ""),
		[]agent.Entry{{Kind: agent.ToolCalled}, {Kind: agent.CallFailed, Tool: memory.ShellTool, Call: "make", Text: "boom"}},
	},
	{"an MCP result", callLine("mcp__jiyi__search", `{}`) + resultLine(`"a memory"`, true, ""), []agent.Entry{{Kind: agent.ToolCalled}}},
	{
		"a to-do list", callLine("TodoWrite", `{"todos":[{"content":"a","status":"completed"},{"content":"b","status":"pending"}]}`),
		[]agent.Entry{{Kind: agent.TasksCleared}, {Kind: agent.TaskOpened, Text: "b"}},
	},
	{
		"tasks", resultLine(`"x"`, false, `,"toolUseResult":{"task":{"id":"1","subject":"a"}}`) + callLine("TaskUpdate", `{"taskId":"1","status":"completed"}`),
		[]agent.Entry{{Kind: agent.TaskOpened, ID: "1", Text: "a"}, {Kind: agent.TaskClosed, ID: "1"}},
	},
	{"other JSON", "[1]\n\"user\"\nnull\n\n" + `{"type":"user","uuid":7,"message":[]}`, nil},
	{"a record behind a stump", `{"parentUuid":null,"ty{"parentUuid":null,` + userLine(`"hi"`, "")[1:], said(memory.ViaPrompt, "hi")},
}

func TestTranscriptRecords(t *testing.T) {
	for _, test := range recordScenarios {
		t.Run(test.name, func(t *testing.T) {
			for _, content := range []string{test.lines, "\ufeff" + strings.ReplaceAll(test.lines, "\n", "\r\n\r\n")} {
				if got := readInChunks(t, transcriptFile(t, content), 1); !reflect.DeepEqual(got.Entries, test.want) || got.Invalid > 0 {
					t.Errorf("got %+v\nwant %+v", got, test.want)
				}
			}
		})
	}
}

func TestBadTranscriptLinesAreCountedAndTheRestIsRead(t *testing.T) {
	good := userLine(`"hi"`, "")
	long := func(size int) string { return userLine(`"hi"`, `,"x":"`+strings.Repeat("x", size)+`"`) }
	content := "{broken\n" + strings.Repeat("[", 1<<20) + "\n" + long(10<<20) + long(jsonl.MaxLineBytes) + good
	got := readInChunks(t, transcriptFile(t, content+good[:20]), 1<<20)
	if len(got.Entries) != 2 || got.Invalid != 2 || got.Oversized != 1 || got.Next.Offset != int64(len(content)) {
		t.Errorf("got %+v", got)
	}
}

func TestAReplacedTranscriptIsReadFromItsStart(t *testing.T) {
	read := readInChunks(t, transcriptFile(t, userLine(`"first"`, "")), 1)
	for _, prompt := range []string{"1st", "other", "a longer one"} {
		p, err := Adapter{}.ReadTranscript(transcriptFile(t, userLine(`"`+prompt+`"`, "")), read.Next, 1)
		if err != nil || !p.Restarted || !reflect.DeepEqual(p.Entries, said(memory.ViaPrompt, prompt)) {
			t.Errorf("with %q: %+v, %v", prompt, p, err)
		}
	}
}

func TestTranscriptHead(t *testing.T) {
	path := transcriptFile(t, `{"type":"summary"}`+"\n"+userLine(`"hi"`, `,"sessionId":"s","cwd":"/app","entrypoint":"sdk-cli"`))
	if head, found, err := (Adapter{}).ReadHead(path); !found || err != nil || head != (agent.Head{Agent: memory.ClaudeCode, Session: "s", Folder: "/app"}) {
		t.Errorf("got %+v, %v, %v", head, found, err)
	}
	if _, found, err := (Adapter{}).ReadHead(transcriptFile(t, userLine(`"hi"`, `,"isSidechain":true`))); found || err != nil {
		t.Errorf("a subagent's file: %v, %v", found, err)
	}
}

func FuzzReadTranscript(f *testing.F) {
	for _, test := range recordScenarios {
		f.Add(test.lines)
	}
	f.Fuzz(func(t *testing.T, content string) {
		path := transcriptFile(t, content)
		atOnce, byLine := readInChunks(t, path, math.MaxInt64), readInChunks(t, path, 1)
		same := func(a, b agent.Entry) bool { return a.Kind == b.Kind && a.ID == b.ID && a.Text == b.Text }
		if !slices.EqualFunc(atOnce.Entries, byLine.Entries, same) || atOnce.Next.Offset != byLine.Next.Offset {
			t.Errorf("at once %+v\nby line %+v", atOnce, byLine)
		}
		if slices.ContainsFunc(atOnce.Entries, func(e agent.Entry) bool { return !utf8.ValidString(e.Text) }) {
			t.Errorf("not UTF-8: %+v", atOnce.Entries)
		}
	})
}

// BenchmarkReadTranscript reads lines of the sizes that a working session has.
func BenchmarkReadTranscript(b *testing.B) {
	output := `"` + strings.Repeat(`if err != nil {\n\treturn \"失败\"\n}\n`, 100) + `"`
	turn := userLine(`"why is it slow?"`, "") + strings.Repeat(callLine("Read", `{}`)+resultLine(output, false, `,"toolUseResult":`+output), 20)
	content := strings.Repeat(turn, 100)
	path := transcriptFile(b, content)
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		readInChunks(b, path, 4<<20)
	}
}
