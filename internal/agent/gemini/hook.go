package gemini

import (
	"encoding/json"
	"io"
	"os"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
)

// What a SessionStart hook adds is lost after /clear, and under -p it makes a resume
// drop the prompt. So the briefing comes with a context's first prompt instead.
var eventKinds = map[string]agent.EventKind{
	"SessionStart": agent.Launch,
	"BeforeAgent":  agent.Prompt,
	"AfterTool":    agent.ToolCalls,
	"AfterAgent":   agent.Stop,
	"SessionEnd":   agent.SessionEnd,
}

type payload struct {
	agent.Payload
	Prompt   string          `json:"prompt"`
	Tool     string          `json:"tool_name"`
	Input    json.RawMessage `json:"tool_input"`
	Response json.RawMessage `json:"tool_response"`
}

// ReadEvent implements agent.Hooks.
func (Adapter) ReadEvent(stdin io.Reader) (agent.Event, error) {
	var p payload
	e, err := p.Decode(stdin, &p, eventKinds)
	if err != nil {
		return e, err
	}
	e.Attended = os.Getenv("CI") != "true" // Gemini CLI does not tell a hook of -p
	switch e.Kind {
	case agent.Prompt:
		e.Prompt, e.Start = typedText(p.Prompt), contextStart(p.Transcript)
	case agent.ToolCalls:
		response := gjson.ParseBytes(p.Response)
		result := toolResult{output: response.Get("llmContent").Str, display: response.Get("returnDisplay"), err: response.Get("error.message").Str}
		call, known := callOf(p.Tool, gjson.ParseBytes(p.Input), result, p.Cwd)
		if known && result.err == "" { // with an error, the client drops what a hook adds
			e.Calls = agent.CallsForRecall(call)
		}
	}
	return e, nil
}

// contextStart returns how the model's context began, if no prompt has been sent
// since. No hook tells of a compression, so this reads the end of the transcript.
func contextStart(path string) memory.Trigger {
	const maxBytes = 4 << 20
	var start, beforePrompt memory.Trigger
	var lastPrompt string
	reloaded := -1 // how many messages have followed a reload, or -1 outside one
	err := jsonl.Tail(path, maxBytes, func(line string) {
		switch record := gjson.Parse(line); {
		case isHeader(record):
			start = memory.OnStartup
		case record.Get(reloadMark).Exists():
			if reloaded = 0; start == "" {
				start = memory.OnResume
			}
		case record.Get("$rewindTo").Exists():
			// The prompt failed and left the context, with the briefing if it carried one.
			if record.Get("$rewindTo").Str == lastPrompt && beforePrompt != "" {
				start = memory.OnCompact
			}
		case !record.Get("id").Exists():
			reloaded = -1
		case reloaded > 0:
			start = memory.OnCompact
		default:
			if reloaded == 0 {
				reloaded++
			}
			if promptOf(record) != "" {
				lastPrompt, beforePrompt, start = record.Get("id").Str, start, ""
			}
		}
	})
	if err != nil { // as when the client cannot write its transcript; the server gives no memory twice
		return memory.OnResume
	}
	return start
}

// FormatReply implements agent.Hooks.
func (Adapter) FormatReply(event agent.Event, reply memory.Reply) ([]byte, error) {
	return agent.HookOutput(event, reply)
}
