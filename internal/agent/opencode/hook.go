package opencode

import (
	"cmp"
	"encoding/json"
	"io"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

var eventKinds = map[string]agent.EventKind{
	"chat.message":       agent.Prompt,
	"tool.execute.after": agent.ToolCalls,
	"session.idle":       agent.Stop,
	"session.compacted":  agent.Compaction,
	"dispose":            agent.SessionEnd,
}

// payload is what plugin.js sends.
type payload struct {
	agent.Payload
	Info     json.RawMessage `json:"session"`
	Source   memory.Trigger  `json:"source"`
	Prompt   string          `json:"prompt"`
	PromptID string          `json:"prompt_id"`
	Call     json.RawMessage `json:"call"` // in the shape of a tool part
}

// ReadEvent implements agent.Hooks.
func (Adapter) ReadEvent(stdin io.Reader) (agent.Event, error) {
	var p payload
	e, err := p.Decode(stdin, &p, eventKinds)
	if err != nil {
		return e, err
	}
	info := gjson.ParseBytes(p.Info)
	e.Folder, e.Attended = info.Get("directory").Str, isAttended(info.Get("permission"))
	e.Start, e.Prompt, e.PromptID = p.Source, typedText(p.Prompt, e.Attended), p.PromptID
	e.Transcript = transcriptPath(databasePath(), e.Session)
	if e.Kind == agent.ToolCalls {
		call, _ := callOf(gjson.ParseBytes(p.Call), cmp.Or(e.Folder, e.Cwd))
		e.Calls = agent.CallsForRecall(call)
	}
	if parent := info.Get("parentID").Str; parent != "" {
		e = asSubagent(e, parent)
	}
	return e, nil
}

// asSubagent changes an event of a child session, whose prompt is its parent's task for it.
func asSubagent(e agent.Event, parent string) agent.Event {
	e.Session, e.SubagentID, e.Prompt = parent, e.Session, ""
	switch {
	case e.Kind == agent.Prompt && e.Start != "":
		e.Kind = agent.SubagentStart
	case e.Kind != agent.ToolCalls:
		e.Kind = agent.Ignored
	}
	return e
}

// isAttended reports false for the permissions of `opencode run`, which forbid asking the user.
func isAttended(permissions gjson.Result) bool {
	return permissions.Get(`#(permission=="question").action`).Str != "deny"
}

// FormatReply implements agent.Hooks.
func (Adapter) FormatReply(_ agent.Event, reply memory.Reply) ([]byte, error) {
	if reply.Context == "" && len(reply.Notices) == 0 {
		return nil, nil
	}
	return json.Marshal(reply)
}
