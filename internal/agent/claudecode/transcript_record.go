package claudecode

import (
	"strings"
	"time"

	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"

	"github.com/tidwall/gjson"
)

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
			r.branch = agent.CleanText(value.Str)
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

// recordReader turns one record into entries.
type recordReader struct {
	record
	*parserState
	line    jsonl.Record
	entries []agent.Entry

	continued *branch // a branch that was taken for rewound, and that the record goes on with
}

func parseLine(state *parserState, line jsonl.Record) *recordReader {
	if state.Calls == nil {
		state.Calls = map[string]pendingCall{}
	}
	r := &recordReader{record: parseRecord(line.JSON), parserState: state, line: line}
	r.read()
	return r
}

// read lists the kinds of record that are read. All others are ignored.
func (r *recordReader) read() {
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
		r.add(agent.Entry{Kind: agent.TitleGuessed, Text: r.title})
	case "custom-title":
		r.add(agent.Entry{Kind: agent.TitleGiven, Text: r.title})
	}
}

func (r *recordReader) readAssistant() {
	if r.message.Get("model").Str == "<synthetic>" {
		return
	}
	content := r.message.Get("content")
	if text := textOf(content); strings.TrimSpace(text) != "" {
		r.add(agent.Entry{Kind: agent.AssistantSaid, Text: text})
	}
	for _, block := range blocksOf(content, "tool_use") {
		r.readCall(block)
	}
}

func (r *recordReader) add(entries ...agent.Entry) {
	r.entries = append(r.entries, agent.Stamped(entries, r.time, r.branch)...)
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
