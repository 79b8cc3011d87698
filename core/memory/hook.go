package memory

import "time"

// InjectRequest asks what a live session is given at one trigger.
type InjectRequest struct {
	Agent     Agent   `json:"agent,omitempty"` // none is Claude Code
	Session   string  `json:"session"`
	Trigger   Trigger `json:"trigger"`
	Prompt    string  `json:"prompt,omitempty"`
	Folder    string  `json:"folder,omitempty"` // where the session started, if the client says
	Cwd       string  `json:"cwd"`
	Attended  bool    `json:"attended"`
	ClientPID int     `json:"client_pid,omitempty"`

	// SubagentID names the subagent that asks. It has a context window of its own.
	SubagentID string `json:"subagent_id,omitempty"`

	// PromptID is the agent's id for the turn, if it has one.
	PromptID string `json:"prompt_id,omitempty"`

	// Batch holds, with OnTool, the tool calls that have just ended. It is a pointer so that requests stay comparable.
	Batch *ToolBatch `json:"batch,omitempty"`

	// LacksMidTurnHooks says that the agent's hooks were registered by a release that had none for tool calls.
	LacksMidTurnHooks bool `json:"lacks_mid_turn_hooks,omitempty"`

	// Deadline is when the hook stops waiting for the reply. Zero is not known.
	Deadline time.Time `json:"deadline,omitzero"`

	// Time is when the trigger fired, in a session that is played back. Zero is now.
	Time time.Time `json:"time,omitzero"`

	// LastReply is when a resumed or forked conversation last had an answer.
	LastReply time.Time `json:"last_reply,omitzero"`
}

// ToolBatch is the tool calls that an agent made in one step.
type ToolBatch []ToolCall

// Calls returns the calls of the request's batch, if it has one.
func (r InjectRequest) Calls() []ToolCall {
	if r.Batch == nil {
		return nil
	}
	return *r.Batch
}

// ToolCall is a call that an agent has made.
type ToolCall struct {
	Tool  string `json:"tool"`            // ShellTool, EditTool, ReadTool, or the agent's name for another tool
	Call  string `json:"call"`            // the command, the file, or the tool's main argument
	Error string `json:"error,omitempty"` // the output of a call that failed, or its beginning and end
}

// Reply is jiyi's answer to an InjectRequest.
type Reply struct {
	Context string   `json:"context,omitempty"` // for the agent
	Notices []string `json:"notices,omitempty"` // for the user, a line each
}
