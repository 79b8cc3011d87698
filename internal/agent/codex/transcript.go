package codex

import (
	"cmp"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
	"jiyi/internal/i18n"
)

// idPrefix keeps the ids of exchanges apart from other agents'.
const idPrefix = "codex-"

// meta is a transcript's first record.
type meta struct {
	session, folder, branch, provider string
	started                           time.Time
	attended, subagent                bool
	hasItems                          bool // the conversation is in item_completed records
}

// readMeta returns a blank meta for a file that is not Codex's.
func readMeta(path string) (meta, error) {
	record, err := jsonl.First(path)
	if gjson.Get(record, "type").Str != "session_meta" {
		return meta{}, err
	}
	p := gjson.Get(record, "payload")
	return meta{
		session: p.Get("id").Str, folder: p.Get("cwd").Str, branch: p.Get("git.branch").Str, provider: p.Get("model_provider").Str,
		started:  p.Get("timestamp").Time(),
		attended: p.Get("originator").Str != "codex_exec" && p.Get("source").Str != "exec",
		subagent: cmp.Or(p.Get("thread_source").Str, "user") != "user" || p.Get("source").IsObject(),
		hasItems: p.Get("history_mode").Str == "paginated",
	}, nil
}

// HistoryPaths implements agent.Transcripts.
func (Adapter) HistoryPaths() []string {
	return []string{filepath.Join(ConfigDir(), "sessions"), filepath.Join(ConfigDir(), "archived_sessions")}
}

// StatTranscript implements agent.Transcripts.
func (Adapter) StatTranscript(path string) (agent.TranscriptInfo, error) { return jsonl.Stat(path) }

// ReadHead implements agent.Transcripts.
func (Adapter) ReadHead(path string) (agent.Head, bool, error) {
	m, err := readMeta(path)
	if m.session == "" || m.subagent {
		return agent.Head{}, false, err
	}
	return agent.Head{Agent: memory.Codex, Session: m.session, Folder: m.folder, Attended: m.attended, Started: m.started}, true, m.checkFormat()
}

func (m meta) checkFormat() error {
	if m.session != "" && !m.hasItems {
		return i18n.Messagef("this version of %s keeps its sessions in a format that jiyi does not know", memory.Codex.Title())
	}
	return nil
}

// ReadTranscript implements agent.Transcripts. It reads only completed items: other
// records repeat the conversation as the model saw it, with what hooks added.
func (Adapter) ReadTranscript(path string, from agent.Cursor, limit int64) (agent.Chunk, error) {
	m, err := readMeta(path)
	if err = cmp.Or(err, m.checkFormat()); err != nil {
		return agent.Chunk{}, err
	}
	format := jsonl.Format[struct{}]{RecordStart: `{"timestamp":`, Parse: func(_ *struct{}, line jsonl.Record) []agent.Entry {
		record := gjson.Parse(line.JSON)
		if record.Get("type").Str != "event_msg" || record.Get("payload.type").Str != "item_completed" {
			return nil
		}
		return agent.Stamped(entriesOf(record.Get("payload.item")), record.Get("timestamp").Time(), m.branch)
	}}
	return format.Read(path, from, limit)
}

func entriesOf(item gjson.Result) []agent.Entry {
	switch item.Get("type").Str {
	case "UserMessage":
		return []agent.Entry{{Kind: agent.UserSaid, ID: idPrefix + item.Get("id").Str, Via: memory.ViaPrompt, Text: cmp.Or(textOf(item), agent.ImagePrompt)}}
	case "AgentMessage":
		return []agent.Entry{{Kind: agent.AssistantSaid, Text: textOf(item)}}
	case "McpToolCall", "WebSearch":
		return []agent.Entry{{Kind: agent.ToolCalled}}
	}
	var entries []agent.Entry
	for _, call := range callsOf(item) {
		entries = append(append(entries, agent.Entry{Kind: agent.ToolCalled}), call.Entries()...)
	}
	return entries
}

func textOf(item gjson.Result) string {
	var texts []string
	for _, text := range item.Get("content.#.text").Array() {
		texts = append(texts, text.Str)
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

// callsOf returns the command that an item ran, or a call for each file that it edited.
func callsOf(item gjson.Result) []agent.Call {
	status := item.Get("status").Str
	if status != "completed" && status != "failed" || item.Get("source").Str == "user_shell" {
		return nil
	}
	switch item.Get("type").Str {
	case "CommandExecution":
		return []agent.Call{{Tool: memory.ShellTool, Argument: commandOf(item), Failed: status == "failed", Output: item.Get("aggregated_output").Str}}
	case "FileChange":
		var calls []agent.Call
		changes := item.Get("changes").Map()
		for _, path := range slices.Sorted(maps.Keys(changes)) {
			file := cmp.Or(changes[path].Get("move_path").Str, path)
			calls = append(calls, agent.Call{
				Tool: memory.EditTool, Argument: file, Failed: status == "failed", Output: item.Get("stderr").Str, Changed: []string{file},
			})
		}
		return calls
	}
	return nil
}

// commandOf returns a command without the shell that Codex puts before it.
func commandOf(item gjson.Result) string {
	var words []string
	for _, word := range item.Get("command").Array() {
		words = append(words, word.Str)
	}
	if n := len(words); n >= 3 && slices.Contains([]string{"-c", "-lc", "-Command"}, words[n-2]) {
		return words[n-1]
	}
	return strings.Join(words, " ")
}

// folderOf returns where a command ran, which an item gives as a file URL.
func folderOf(item gjson.Result) string {
	location, err := url.Parse(item.Get("cwd").Str)
	if err != nil {
		return ""
	}
	if withDrive := strings.TrimPrefix(location.Path, "/"); filepath.VolumeName(withDrive) != "" {
		return filepath.FromSlash(withDrive)
	}
	return location.Path
}
