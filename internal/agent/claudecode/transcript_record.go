package claudecode

import (
	"io"
	"maps"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// EntryKind says what happened at one point of a conversation.
type EntryKind int

// The kinds of entry, with what each one's Text holds.
const (
	UserSaid      EntryKind = iota // the user's words; ID is the record's uuid
	AssistantSaid                  // one block of the assistant's text
	ToolCalled                     // nothing: the text before it was no final answer
	FileChanged                    // the file's path
	CallFailed                     // the output of Call
	CallSucceeded                  // nothing
	TasksCleared                   // nothing: the to-do list is about to be given anew
	TaskOpened                     // the task; ID is its id, if it has one
	TaskClosed                     // nothing; ID is the task's id
	TitleGuessed                   // the client's title for the session
	TitleGiven                     // the user's
	Rewound                        // nothing: the user has gone back to before the record whose uuid is ID
)

// Entry is one thing that the user, the assistant or a tool did in the main
// conversation. Nothing that the client, a hook or an MCP server wrote is one.
type Entry struct {
	Kind   EntryKind
	ID     string
	Via    memory.Via
	Text   string
	Tool   string // as in memory.Failure
	Call   string // what Tool was asked to do; with UserSaid, the call that the user refused
	Branch string
	Time   time.Time
}

// record is the part of a transcript line that entries are made from.
type record struct {
	kind, subtype, uuid, parent         string
	session, folder, branch, entrypoint string
	time                                time.Time
	sidechain, byClient                 bool
	origin, feedback, title             string
	message, attachment, toolResult     gjson.Result
}

// parseRecord passes over valid JSON once, whatever the size of what it skips.
func parseRecord(line string) record {
	var r record
	for key, value := range gjson.Parse(line).ForEach {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "uuid":
			r.uuid = strings.Clone(value.Str)
		case "subtype":
			r.subtype = value.Str
		case "parentUuid":
			r.parent = value.Str
		case "sessionId":
			r.session = value.Str
		case "cwd":
			r.folder = value.Str
		case "gitBranch":
			r.branch = cleanText(value.Str)
		case "entrypoint":
			r.entrypoint = value.Str
		case "timestamp":
			r.time, _ = time.Parse(time.RFC3339, value.Str)
		case "isSidechain":
			r.sidechain = value.Bool()
		case "isMeta", "isCompactSummary", "isApiErrorMessage", "isVisibleInTranscriptOnly":
			r.byClient = r.byClient || value.Bool()
		case "origin":
			r.origin = value.Get("kind").Str
		case "userFeedback":
			r.feedback = value.Str
		case "aiTitle", "customTitle":
			r.title = value.Str
		case "message":
			r.message = value
		case "attachment":
			r.attachment = value
		case "toolUseResult":
			r.toolResult = value
		}
	}
	return r
}

// recordReader turns records into entries. Its cases are the allow-list.
type recordReader struct {
	record
	file    io.ReaderAt
	offset  int64 // of the record in the file
	calls   map[string]Call
	entries []Entry

	history   History
	continued *Branch // a branch that was taken for rewound, and that the record goes on with
}

func newRecordReader(file io.ReaderAt, from Position) *recordReader {
	r := &recordReader{file: file, calls: map[string]Call{}, history: from.History.clone()}
	maps.Copy(r.calls, from.Calls)
	return r
}

func (r *recordReader) read(line string, offset int64) {
	r.record, r.offset = parseRecord(line), offset
	r.followHistory()
	if r.sidechain || r.byClient {
		return
	}
	switch r.kind {
	case "user":
		r.readUser()
	case "assistant":
		r.readAssistant()
	case "attachment":
		r.readAttachment()
	case "ai-title":
		r.add(Entry{Kind: TitleGuessed, Text: r.title})
	case "custom-title":
		r.add(Entry{Kind: TitleGiven, Text: r.title})
	}
}

func (r *recordReader) readAssistant() {
	if r.message.Get("model").Str == "<synthetic>" {
		return
	}
	content := r.message.Get("content")
	if text := textOf(content); strings.TrimSpace(text) != "" {
		r.add(Entry{Kind: AssistantSaid, Text: text})
	}
	for _, block := range blocksOf(content, "tool_use") {
		r.readCall(block)
	}
}

func (r *recordReader) add(e Entry) {
	e.ID, e.Text, e.Call = cleanText(e.ID), cleanText(e.Text), cleanText(e.Call)
	e.Branch, e.Time = r.branch, r.time
	r.entries = append(r.entries, e)
}

func blocksOf(content gjson.Result, kind string) []gjson.Result {
	var blocks []gjson.Result
	for _, block := range content.ForEach {
		if block.IsObject() && block.Get("type").Str == kind {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// textsOf returns the text of content that is a string or a list of blocks.
func textsOf(content gjson.Result) []string {
	if content.Type == gjson.String {
		return []string{content.Str}
	}
	var texts []string
	for _, block := range blocksOf(content, "text") {
		texts = append(texts, block.Get("text").Str)
	}
	return texts
}

func textOf(content gjson.Result) string { return strings.Join(textsOf(content), "\n\n") }

// cleanText returns plain UTF-8 that does not keep its line in memory.
func cleanText(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if strings.Contains(text, "\x1b") {
		text = strings.ToValidUTF8(ansi.Strip(text), "\ufffd")
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\x00", "")
	return strings.Clone(strings.TrimSpace(text))
}
