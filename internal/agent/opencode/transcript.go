package opencode

import (
	"cmp"
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// maxPrompts is how far back an undo is followed.
const maxPrompts = 100

// position is a cursor's state. Messages are read in the order of their time and id.
type position struct {
	Created int64    `json:"created"`
	Message string   `json:"message"`
	Prompts []prompt `json:"prompts,omitempty"` // the latest that were read
}

type prompt struct {
	Message  string `json:"message"`
	Exchange string `json:"exchange"`
}

type message struct {
	id      string
	created int64
	info    gjson.Result
	parts   gjson.Result
}

// ReadTranscript implements agent.Transcripts.
func (Adapter) ReadTranscript(path string, from agent.Cursor, limit int64) (agent.Chunk, error) {
	var at position
	if len(from.State) > 0 {
		if err := json.Unmarshal(from.State, &at); err != nil {
			return agent.Chunk{}, err
		}
	}
	s, err := openSession(path)
	if err != nil {
		return agent.Chunk{}, err
	}
	defer s.db.Close()

	chunk := agent.Chunk{Next: from}
	if chunk.Entries, err = s.undone(&at); err != nil {
		return agent.Chunk{}, err
	}
	for size := int64(0); !chunk.More; chunk.More = size >= limit {
		m, found, err := s.nextMessage(at)
		if err != nil {
			return agent.Chunk{}, err
		}
		if !found {
			break
		}
		chunk.Entries = append(chunk.Entries, agent.Stamped(s.entriesOf(m, &at), time.UnixMilli(m.created), "")...)
		at.Created, at.Message = m.created, m.id
		chunk.Next.Offset++
		size += int64(len(m.parts.Raw))
	}
	if !strings.HasPrefix(s.title, "New session - ") {
		chunk.Entries = append(chunk.Entries, agent.Entry{Kind: agent.TitleGuessed, Text: agent.CleanText(s.title)})
	}
	chunk.Next.State, err = json.Marshal(at)
	return chunk, err
}

// undone returns an entry for each prompt that the user has undone, which OpenCode deletes.
func (s session) undone(at *position) ([]agent.Entry, error) {
	var entries []agent.Entry
	for _, p := range slices.Backward(at.Prompts) {
		var exists bool
		if err := s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM message WHERE id = ?)`, p.Message).Scan(&exists); err != nil || exists {
			return entries, err
		}
		entries, at.Prompts = append(entries, agent.Entry{Kind: agent.Rewound, ID: p.Exchange}), at.Prompts[:len(at.Prompts)-1]
	}
	return entries, nil
}

// nextMessage returns the message after a position, unless that may still grow.
func (s session) nextMessage(after position) (m message, found bool, err error) {
	var info, parts string
	var overtaken bool // by a later reply, so it was cut off if it is not complete
	err = s.db.QueryRow(`
		SELECT id, time_created, data,
			(SELECT '[' || coalesce(group_concat(data, ',' ORDER BY id), '') || ']' FROM part WHERE message_id = m.id),
			EXISTS (SELECT 1 FROM message WHERE session_id = m.session_id AND time_created > m.time_created AND data ->> 'role' = 'assistant')
		FROM message m WHERE session_id = ? AND (time_created, id) > (?, ?) ORDER BY time_created, id LIMIT 1`, s.id, after.Created, after.Message,
	).Scan(&m.id, &m.created, &info, &parts, &overtaken)
	if errors.Is(err, sql.ErrNoRows) {
		return m, false, nil
	}
	m.info, m.parts = gjson.Parse(info), gjson.Parse(parts)
	complete := m.info.Get("time.completed").Exists() || m.info.Get("role").Str == "user" && m.parts.Get("#").Int() > 0
	return m, complete || overtaken, err
}

func (s session) entriesOf(m message, at *position) []agent.Entry {
	if m.info.Get("role").Str != "user" {
		return s.replyEntries(m)
	}
	var typed []string
	for _, part := range m.parts.Array() {
		if isOwnText(part) {
			typed = append(typed, part.Get("text").Str)
		}
	}
	text := typedText(strings.Join(typed, "\n\n"), s.attended)
	if text == "" {
		return nil
	}
	// A fork copies messages under new ids, so the id is made of what a copy keeps.
	sum := sha256.Sum256(fmt.Append(nil, s.project, " ", m.info.Get("time.created").Int(), len(strings.Join(typed, ""))))
	id := fmt.Sprintf("opencode-%x", sum[:12])
	at.Prompts = append(at.Prompts[max(0, len(at.Prompts)-maxPrompts):], prompt{m.id, id})
	return []agent.Entry{{Kind: agent.UserSaid, ID: id, Via: memory.ViaPrompt, Text: text}}
}

func (s session) replyEntries(m message) (entries []agent.Entry) {
	if m.info.Get("summary").Type == gjson.True { // written for a compaction
		return nil
	}
	for _, part := range m.parts.Array() {
		switch {
		case isOwnText(part):
			entries = append(entries, agent.Entry{Kind: agent.AssistantSaid, Text: part.Get("text").Str})
		case part.Get("tool").Str == "todowrite":
			entries = append(entries, agent.TaskEntries(part.Get("state.input.todos"), "content")...)
		case part.Get("type").Str == "tool":
			entries = append(entries, agent.Entry{Kind: agent.ToolCalled})
			if call, known := callOf(part, s.folder); known {
				entries = append(entries, call.Entries()...)
			}
		}
	}
	return entries
}

// isOwnText reports whether a part is its author's text. What jiyi or the client adds is synthetic.
func isOwnText(part gjson.Result) bool {
	return part.Get("type").Str == "text" && !part.Get("synthetic").Bool() && !part.Get("ignored").Bool()
}

// typedText returns a prompt without the quotes that `opencode run` puts around an argument with a space in it.
func typedText(text string, attended bool) string {
	text = strings.TrimSpace(text)
	inner, opened := strings.CutPrefix(text, `"`)
	inner, closed := strings.CutSuffix(inner, `"`)
	if attended || !opened || !closed || strings.Contains(strings.ReplaceAll(inner, `\"`, ""), `"`) {
		return text
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

// callOf describes a tool part. It reports false for a call that was stopped, and
// for a tool that is not listed here, since an MCP server's tools have no mark.
func callOf(part gjson.Result, folder string) (agent.Call, bool) {
	state := part.Get("state")
	if status := state.Get("status").Str; status == "pending" || status == "running" || state.Get("metadata.interrupted").Bool() {
		return agent.Call{}, false
	}
	call := agent.Call{Failed: state.Get("status").Str == "error", Output: state.Get("error").Str}
	file := agent.Absolute(state.Get("input.filePath").Str, folder)
	switch tool := part.Get("tool").Str; tool {
	case "bash":
		call.Tool, call.Argument = memory.ShellTool, state.Get("input.command").Str
		if state.Get("metadata.exit").Int() != 0 {
			call.Failed, call.Output = true, state.Get("metadata.output").Str // state.output has jiyi's text too
		}
	case "edit", "write":
		call.Tool, call.Argument, call.Changed = memory.EditTool, file, []string{file}
	case "apply_patch":
		call.Tool = memory.EditTool
		for _, changed := range state.Get("metadata.files.#.filePath").Array() {
			call.Argument, call.Changed = cmp.Or(call.Argument, changed.Str), append(call.Changed, changed.Str)
		}
	case "read":
		call.Tool, call.Argument = memory.ReadTool, file
	case "grep", "glob", "webfetch":
		call.Tool, call.Argument = tool, cmp.Or(state.Get("input.pattern").Str, state.Get("input.url").Str)
	default:
		return agent.Call{}, false
	}
	return call, true
}
