package claudecode

import (
	"encoding/json"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

var eventKinds = map[string]agent.EventKind{
	"SessionStart":     agent.SessionStart,
	"UserPromptSubmit": agent.Prompt,
	"PostToolBatch":    agent.ToolCalls,
	"SubagentStart":    agent.SubagentStart,
	"Stop":             agent.Stop,
	"PreCompact":       agent.Compaction,
	"SessionEnd":       agent.SessionEnd,
}

type payload struct {
	agent.Payload
	Source     memory.Trigger  `json:"source"`
	Prompt     string          `json:"prompt"`
	PromptID   string          `json:"prompt_id"`
	SubagentID string          `json:"agent_id"`
	IdleFor    float64         `json:"seconds_since_last_response"` // on resuming or forking
	Calls      json.RawMessage `json:"tool_calls"`
}

// ReadEvent implements agent.Hooks.
func (Adapter) ReadEvent(stdin io.Reader) (agent.Event, error) {
	var p payload
	e, err := p.Decode(stdin, &p, eventKinds)
	if err != nil {
		return e, err
	}
	e.Start, e.Prompt, e.PromptID, e.SubagentID = p.Source, p.Prompt, p.PromptID, p.SubagentID
	if note, ok := asQuickNote(p.Prompt); ok {
		e.Prompt = note
	}
	e.LastReply = time.Now().Add(-time.Duration(p.IdleFor * float64(time.Second)))
	e.Folder, e.Attended = os.Getenv("CLAUDE_PROJECT_DIR"), attended()
	e.ClientPID, _ = strconv.Atoi(os.Getenv("CLAUDE_PID")) // older clients do not set it
	if e.Kind == agent.SessionStart || !e.Kind.Injects() { // only a queued job needs it, and the files can be large
		e.Endpoint = AgentConnection().EndpointID()
	}
	e.Calls, e.LacksMidTurnHooks = ToolCalls(p.Calls), e.Kind == agent.SessionStart && lacksMidTurnHooks()
	if e.Kind == agent.Prompt && strings.HasPrefix(strings.TrimSpace(p.Prompt), "<task-notification>") {
		e.Kind = agent.Ignored // the client wrote it, to say that a background task has finished
	}
	return e, nil
}

func attended() bool {
	if flag := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED"); flag != "" {
		return flag == "1"
	}
	return !strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
}

// FormatReply implements agent.Hooks.
func (Adapter) FormatReply(event agent.Event, reply memory.Reply) ([]byte, error) {
	return agent.HookOutput(event, reply)
}
