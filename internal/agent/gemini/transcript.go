package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
	"jiyi/internal/i18n"
)

const (
	// idPrefix keeps the ids of exchanges apart from other agents'.
	idPrefix = "gemini-"

	// reloadMark is in the record that the client writes on a resume, and before a compression.
	reloadMark = "$set.sessionId"

	// maxSeen bounds each list of ids in a cursor.
	maxSeen = 200
)

// HistoryPaths implements agent.Transcripts.
func (Adapter) HistoryPaths() []string {
	root := filepath.Join(configDir(), "tmp")
	projects, _ := os.ReadDir(root) // it need not exist
	var paths []string
	for _, project := range projects {
		paths = append(paths, filepath.Join(root, project.Name(), "chats"))
	}
	return paths
}

// IsOldTranscript reports whether a file is a session as older clients kept it, in one JSON object.
func IsOldTranscript(path string) bool {
	return filepath.Base(filepath.Dir(path)) == "chats" && strings.HasPrefix(filepath.Base(path), "session-") && filepath.Ext(path) == ".json"
}

func checkFormat(path string) error {
	if IsOldTranscript(path) {
		return i18n.Messagef("this version of %s keeps its sessions in a format that jiyi does not know", memory.Gemini.Title())
	}
	return nil
}

// StatTranscript implements agent.Transcripts.
func (Adapter) StatTranscript(path string) (agent.TranscriptInfo, error) { return jsonl.Stat(path) }

// ReadHead implements agent.Transcripts.
func (Adapter) ReadHead(path string) (agent.Head, bool, error) {
	line, err := jsonl.First(path)
	header := gjson.Parse(line)
	if !isHeader(header) || header.Get("kind").Str == "subagent" {
		return agent.Head{}, false, cmp.Or(err, checkFormat(path))
	}
	head := agent.Head{Agent: memory.Gemini, Session: header.Get("sessionId").Str, Folder: folderOf(path), Attended: true, Started: header.Get("startTime").Time()}
	return head, true, checkFormat(path)
}

func isHeader(record gjson.Result) bool {
	return record.Get("sessionId").Exists() && record.Get("projectHash").Exists()
}

// folderOf returns the folder of a transcript's project, which a file beside its chats names.
func folderOf(transcript string) string {
	folder, _ := agent.ReadText(filepath.Join(filepath.Dir(filepath.Dir(transcript)), ".project_root")) // a copied transcript has none
	return strings.TrimSpace(folder)
}

// ReadTranscript implements agent.Transcripts.
func (Adapter) ReadTranscript(path string, from agent.Cursor, limit int64) (agent.Chunk, error) {
	if err := checkFormat(path); err != nil {
		return agent.Chunk{}, err
	}
	folder := folderOf(path)
	format := jsonl.Format[parserState]{RecordStart: `{"id":`, Parse: func(state *parserState, line jsonl.Record) []agent.Entry {
		return state.parse(line, folder)
	}}
	return format.Read(path, from, limit)
}

// parserState turns a log of changes into entries. The client writes a message again
// each time it grows, and after a compression it writes copies of messages under new ids.
type parserState struct {
	Messages []string `json:"messages,omitempty"` // ids of the latest messages that have been read
	Prompts  []string `json:"prompts,omitempty"`  // those of them that are the user's
	Calls    []string `json:"calls,omitempty"`    // ids of the latest calls that have been read

	// After a reload, messages are held back until the next record that is not one.
	// A single message is new, and several are a compression's summary and copies.
	Reloaded   bool  `json:"reloaded,omitempty"`
	Held       int   `json:"held,omitempty"`
	HeldOffset int64 `json:"held_offset,omitempty"`
}

func (s *parserState) parse(line jsonl.Record, folder string) []agent.Entry {
	record := gjson.Parse(line.JSON)
	if record.Get("id").Exists() {
		if !s.Reloaded {
			return s.parseMessage(record, folder)
		}
		s.Held, s.HeldOffset = s.Held+1, line.Offset
		return nil
	}
	var entries []agent.Entry
	if s.Held == 1 && !record.Get("$patch").Exists() {
		entries = s.parseMessage(gjson.Parse(line.Earlier(s.HeldOffset)), folder)
	}
	s.Reloaded, s.Held, s.HeldOffset = record.Get(reloadMark).Exists(), 0, 0
	if title := record.Get("$set.summary").Str; title != "" {
		entries = append(entries, agent.Entry{Kind: agent.TitleGuessed, Text: agent.CleanText(title)})
	}
	return append(entries, s.rewindTo(record.Get("$rewindTo").Str)...)
}

// rewindTo drops a message and all after it.
func (s *parserState) rewindTo(id string) (entries []agent.Entry) {
	first := slices.Index(s.Messages, id)
	if first < 0 {
		return nil
	}
	for _, dropped := range s.Messages[first:] {
		if slices.Contains(s.Prompts, dropped) {
			entries = append(entries, agent.Entry{Kind: agent.Rewound, ID: idPrefix + dropped})
		}
	}
	s.Messages = s.Messages[:first]
	return entries
}

func (s *parserState) parseMessage(message gjson.Result, folder string) []agent.Entry {
	var entries []agent.Entry
	id, prompt := message.Get("id").Str, promptOf(message)
	reply := message.Get("content").Str // a copy of a reply has a list of parts instead
	switch {
	case prompt != "" && addNew(&s.Messages, id):
		addNew(&s.Prompts, id)
		entries = append(entries, agent.Entry{Kind: agent.UserSaid, ID: idPrefix + id, Via: memory.ViaPrompt, Text: prompt})
	case message.Get("type").Str == "gemini" && strings.TrimSpace(reply) != "" && addNew(&s.Messages, id):
		entries = append(entries, agent.Entry{Kind: agent.AssistantSaid, Text: reply})
	}
	for _, call := range message.Get("toolCalls").Array() {
		if status := call.Get("status").Str; (status == "success" || status == "error") && addNew(&s.Calls, call.Get("id").Str) {
			entries = append(entries, callEntries(call, folder)...)
		}
	}
	return agent.Stamped(entries, message.Get("timestamp").Time(), "")
}

// addNew adds an id to a list of the latest ones, and reports whether it was not there.
func addNew(ids *[]string, id string) bool {
	if slices.Contains(*ids, id) {
		return false
	}
	*ids = append((*ids)[max(0, len(*ids)-maxSeen):], strings.Clone(id))
	return true
}

func callEntries(record gjson.Result, folder string) []agent.Entry {
	name, response := record.Get("name").Str, record.Get("result.0.functionResponse.response")
	if name == "write_todos" {
		return agent.TaskEntries(record.Get("args.todos"), "description")
	}
	entries := []agent.Entry{{Kind: agent.ToolCalled}}
	result := toolResult{output: response.Get("output").Str, display: record.Get("resultDisplay"), err: response.Get("error").Str}
	if call, known := callOf(name, record.Get("args"), result, folder); known {
		entries = append(entries, call.Entries()...)
	}
	return entries
}

// clientOpenings begin the texts that the client writes in the user's name.
var clientOpenings = []string{"<session_context>", "<state_snapshot>", "System: "}

// promptOf returns what the user typed in a message, if anything.
func promptOf(message gjson.Result) string {
	if message.Get("type").Str != "user" || message.Get("content.#.functionResponse|#").Int() > 0 {
		return ""
	}
	content := message.Get("displayContent")
	if !content.Exists() {
		content = message.Get("content")
	}
	text := content.Str
	for _, part := range content.Get("#.text").Array() {
		text += part.Str + "\n"
	}
	text = typedText(text)
	if slices.ContainsFunc(clientOpenings, func(opening string) bool { return strings.HasPrefix(text, opening) }) {
		return ""
	}
	return text
}

// typedText returns a prompt without what hooks added, and without the files that it names with @.
func typedText(prompt string) string {
	typed, _, _ := strings.Cut(withoutHookContext(prompt), "\n--- Content from referenced files ---")
	return strings.TrimSpace(typed)
}

func withoutHookContext(text string) string { return agent.WithoutTags(text, "hook_context") }
