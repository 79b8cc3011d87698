package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"jiyi/core/memory"
)

// Hooks translates between an agent's hooks and jiyi.
type Hooks interface {
	// ReadEvent reads a hook's payload. Its errors quote nothing of the payload.
	ReadEvent(payload io.Reader) (Event, error)

	// FormatReply returns what the hook prints: the reply's context for the agent,
	// and its notices for the user. It returns nothing for an empty reply.
	FormatReply(Event, memory.Reply) ([]byte, error)
}

// EventKind says why a hook fired. The values are stored in the queue.
type EventKind string

// The kinds of event.
const (
	Launch        EventKind = "Launch" // the client has started, and cannot take a briefing yet
	SessionStart  EventKind = "SessionStart"
	Prompt        EventKind = "UserPromptSubmit"
	ToolCalls     EventKind = "PostToolBatch" // one or more calls have returned
	SubagentStart EventKind = "SubagentStart"
	Stop          EventKind = "Stop" // the turn has ended
	Compaction    EventKind = "PreCompact"
	SessionEnd    EventKind = "SessionEnd"
	Ignored       EventKind = "Ignored" // known, and of no interest, such as a prompt that the client wrote
)

// Injects reports whether the reply to such an event can carry context.
func (k EventKind) Injects() bool {
	return k == SessionStart || k == Prompt || k == ToolCalls || k == SubagentStart
}

// Event is one firing of a hook.
type Event struct {
	Kind       EventKind // empty for an event that the adapter does not know
	Name       string    // the agent's own name for the event
	Session    string
	SubagentID string // set inside a subagent, whose Session is its parent's
	Transcript string
	Folder     string // where the session started, if the agent says
	Cwd        string
	Attended   bool // false for a session that a script runs
	ClientPID  int
	Endpoint   string // a hash of where the agent sends its requests, if that is known

	Start     memory.Trigger    // how the session started; with Prompt, set if the prompt also needs the briefing
	LastReply time.Time         // with SessionStart: when a resumed conversation last had an answer
	Prompt    string            // with Prompt: the user's words
	PromptID  string            // the same for all events of a turn, if the agent has one
	Calls     []memory.ToolCall // with ToolCalls

	// LacksMidTurnHooks says, with SessionStart, that `jiyi init` would register more hooks.
	LacksMidTurnHooks bool
}

// StartFolder is the best that an event knows of where its session started.
func (e Event) StartFolder() string { return cmp.Or(e.Folder, e.Cwd) }

// Payload has the fields that all agents' hook payloads share. An adapter embeds
// it in a struct with the rest.
type Payload struct {
	Name       string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
}

// maxPayloadBytes is the size at which a payload counts as cut off.
const maxPayloadBytes = 32 << 20

// Decode reads a payload into outer, the struct that embeds p, and returns an
// event with the shared fields. kinds has the kind for each of the agent's event names.
func (p *Payload) Decode(payload io.Reader, outer any, kinds map[string]EventKind) (Event, error) {
	err := json.NewDecoder(io.LimitReader(payload, maxPayloadBytes)).Decode(outer)
	event := Event{Kind: kinds[p.Name], Name: p.Name, Session: p.Session, Transcript: p.Transcript, Cwd: p.Cwd}
	switch {
	case errors.Is(err, io.EOF):
		return event, errors.New("the payload is empty")
	case err != nil:
		return event, fmt.Errorf("the payload is not a hook's JSON: %w", err)
	case p.Name == "" || p.Session == "":
		return event, errors.New("the payload lacks hook_event_name or session_id")
	}
	return event, nil
}
