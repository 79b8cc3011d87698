package memory

import (
	"strings"
	"time"
)

// Session is one session of a coding agent, under the agent's own id.
type Session struct {
	ID         string    `json:"id"`
	Agent      Agent     `json:"agent"`
	Project    string    `json:"project"`
	Title      string    `json:"title"`
	Folder     string    `json:"folder"` // where it started
	Branch     string    `json:"branch,omitempty"`
	Attended   bool      `json:"attended"` // false for a script's `claude -p`
	ClientPID  int       `json:"-"`        // the client that ran it, which /clear keeps
	Transcript string    `json:"transcript,omitempty"`
	ReadTo     int64     `json:"read_to"`             // bytes of the transcript that have been captured
	Distiller  string    `json:"distiller,omitempty"` // the last one that ran on it
	Forgotten  bool      `json:"forgotten,omitempty"` // erased by the user, and never captured again
	Started    time.Time `json:"started"`
	Updated    time.Time `json:"updated"` // its latest activity
	Ended      time.Time `json:"ended,omitzero"`
}

// Exchange is one request and its outcome, trimmed and redacted. It is the
// evidence for a memory, and is never injected.
type Exchange struct {
	ID      string    `json:"id"` // uuid of the transcript record that opened it
	Project string    `json:"project"`
	Session string    `json:"session"` // the first session in which it was seen
	Via     Via       `json:"via"`
	Prompt  string    `json:"prompt"`           // the user's words
	Answer  string    `json:"answer"`           // the assistant's final answer, if it got that far
	Notes   []string  `json:"notes,omitempty"`  // what the assistant found out along the way
	Files   []string  `json:"files,omitempty"`  // changed, relative to the project's root
	Errors  []string  `json:"errors,omitempty"` // met by tools
	Tasks   []Task    `json:"tasks,omitempty"`  // left open on the assistant's to-do list
	Created time.Time `json:"created"`

	Failures []Failure `json:"failures,omitempty"` // tool calls that failed, each with what followed
	Rejected string    `json:"rejected,omitempty"` // with ViaRejection, the call that the user refused
}

// Failure is a tool call that failed, with the later call that worked.
type Failure struct {
	Tool   string   `json:"tool"`             // ShellTool, EditTool, or the agent's name for another tool
	Call   string   `json:"call"`             // the command, the file, or the tool's main argument
	Error  string   `json:"error"`            // the line of the output that names the failure
	Reply  string   `json:"reply,omitempty"`  // what the assistant said before a call worked
	Steps  []string `json:"steps,omitempty"`  // other commands that succeeded before a call worked
	Edited bool     `json:"edited,omitempty"` // files were changed before a call worked
	Worked string   `json:"worked,omitempty"` // the later call for the same job that succeeded, if any
}

// Summary is the failed call on one line: a command as it is, or else with its tool.
func (f Failure) Summary() string {
	if f.Tool == ShellTool {
		return f.Call
	}
	return strings.TrimSpace(f.Tool + " " + f.Call)
}

// The tools that every agent has, under whatever name.
const (
	ShellTool = "shell"
	EditTool  = "edit"
	ReadTool  = "read"
)

// Via says how the user's words reached the assistant.
type Via string

// The ways to open an exchange.
const (
	ViaPrompt    Via = "prompt"
	ViaCommand   Via = "command"   // the prompt is a slash command and its arguments
	ViaRejection Via = "rejection" // the prompt is the reason for refusing a tool call
	ViaAnswer    Via = "answer"    // each line of the prompt is a question, AnswerMark and its answer
)

// AnswerMark stands between the assistant's question and the user's answer.
const AnswerMark = " → "

// Task is one item of the assistant's to-do list.
type Task struct {
	ID   string `json:"id,omitempty"`
	Text string `json:"text"`
}
