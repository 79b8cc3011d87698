package codex

import (
	"io"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
)

var eventKinds = map[string]agent.EventKind{
	"SessionStart":     agent.SessionStart,
	"UserPromptSubmit": agent.Prompt,
	"PostToolUse":      agent.ToolCalls,
	"SubagentStart":    agent.SubagentStart,
	"Stop":             agent.Stop,
	"Interrupt":        agent.Stop,
	"PreCompact":       agent.Compaction,
	"SessionEnd":       agent.SessionEnd,
}

type payload struct {
	agent.Payload
	Source     memory.Trigger `json:"source"`
	Prompt     string         `json:"prompt"`
	TurnID     string         `json:"turn_id"`
	SubagentID string         `json:"agent_id"`
	CallID     string         `json:"tool_use_id"`
}

// ReadEvent implements agent.Hooks. What a payload lacks is taken from the
// transcript: whether a script runs the session, and whether a command failed.
func (Adapter) ReadEvent(stdin io.Reader) (agent.Event, error) {
	var p payload
	e, err := p.Decode(stdin, &p, eventKinds)
	if err != nil {
		return e, err
	}
	e.Start, e.Prompt, e.PromptID, e.SubagentID = p.Source, p.Prompt, p.TurnID, p.SubagentID
	meta, _ := readMeta(p.Transcript) // an ephemeral session, which only a script can start, has none
	e.Folder, e.Attended, e.Endpoint = meta.folder, meta.attended, endpointID(meta.provider)
	if e.Kind == agent.ToolCalls {
		e.Calls = agent.CallsForRecall(findCall(p.Transcript, p.CallID)...)
	}
	return e, nil
}

// findCall returns what the item with an id did. It is among the last in the transcript.
func findCall(path, id string) (calls []agent.Call) {
	const maxBytes = 4 << 20
	_ = jsonl.Tail(path, maxBytes, func(record string) { // without the item, nothing is recalled
		if item := gjson.Get(record, "payload.item"); item.Get("id").Str == id {
			calls = append(callsOf(item), readsOf(item)...)
		}
	})
	return calls
}

// readsOf returns the files that a command read, as far as Codex could tell.
func readsOf(item gjson.Result) []agent.Call {
	var reads []agent.Call
	for _, read := range item.Get(`parsed_cmd.#(type=="read")#.path`).Array() {
		reads = append(reads, agent.Call{Tool: memory.ReadTool, Argument: agent.Absolute(read.Str, folderOf(item))})
	}
	return reads
}

// FormatReply implements agent.Hooks.
func (Adapter) FormatReply(event agent.Event, reply memory.Reply) ([]byte, error) {
	return agent.HookOutput(event, reply)
}
