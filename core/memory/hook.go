package memory

import "time"

// InjectRequest asks what a live session is given at one trigger.
type InjectRequest struct {
	Session   string  `json:"session"`
	Trigger   Trigger `json:"trigger"`
	Prompt    string  `json:"prompt,omitempty"`
	Folder    string  `json:"folder,omitempty"` // where the session started, if the client says
	Cwd       string  `json:"cwd"`
	Attended  bool    `json:"attended"`
	ClientPID int     `json:"client_pid,omitempty"`

	// Time is when the trigger fired, in a session that is played back. Zero is now.
	Time time.Time `json:"time,omitzero"`

	// LastReply is when a resumed or forked conversation last had an answer.
	LastReply time.Time `json:"last_reply,omitzero"`
}

// Reply is jiyi's answer to an InjectRequest.
type Reply struct {
	Context string   `json:"context,omitempty"` // for the agent
	Notices []string `json:"notices,omitempty"` // for the user, a line each
}
