package claudecode

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

// The hook events that jiyi registers for.
const (
	SessionStart     = "SessionStart"
	UserPromptSubmit = "UserPromptSubmit"
	Stop             = "Stop"
	PreCompact       = "PreCompact"
	SessionEnd       = "SessionEnd"
)

// maxPayload is the size at which a payload counts as cut off.
const maxPayload = 32 << 20

// Hook is one firing of a hook: its payload, and what the environment adds.
type Hook struct {
	Event      string  `json:"hook_event_name"`
	Session    string  `json:"session_id"`
	Transcript string  `json:"transcript_path"`
	Cwd        string  `json:"cwd"`
	Source     string  `json:"source"` // how a session started
	Prompt     string  `json:"prompt"`
	IdleFor    float64 `json:"seconds_since_last_response"` // on resuming or forking

	ProjectDir string `json:"-"` // where the session started
	Attended   bool   `json:"-"`
	ClientPID  int    `json:"-"`
}

// ReadHook reads a payload. Its errors quote nothing of it.
func ReadHook(stdin io.Reader) (Hook, error) {
	var h Hook
	if err := json.NewDecoder(io.LimitReader(stdin, maxPayload)).Decode(&h); errors.Is(err, io.EOF) {
		return h, errors.New("the payload is empty")
	} else if err != nil {
		return h, fmt.Errorf("the payload is not a hook's JSON: %w", err)
	}
	if h.Event == "" || h.Session == "" {
		return h, errors.New("the payload lacks hook_event_name or session_id")
	}
	h.ProjectDir = os.Getenv("CLAUDE_PROJECT_DIR")
	h.ClientPID, _ = strconv.Atoi(os.Getenv("CLAUDE_PID")) // older clients do not set it
	scripted := strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
	attended := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED")
	h.Attended = attended == "1" || attended == "" && !scripted
	return h, nil
}

// Folder is the best that this firing knows of where the session started.
func (h Hook) Folder() string { return cmp.Or(h.ProjectDir, h.Cwd) }

// Typed reports whether the prompt is the user's, and not the client's word
// that a background task has finished.
func (h Hook) Typed() bool {
	return !strings.HasPrefix(strings.TrimSpace(h.Prompt), "<task-notification>")
}

// Reply returns what the hook prints to give Claude some context and to show
// the user a message: nothing, if both are empty.
func (h Hook) Reply(context, message string) ([]byte, error) {
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	reply := struct {
		Specific specific `json:"hookSpecificOutput,omitzero"`
		Message  string   `json:"systemMessage,omitempty"`
	}{Message: message}
	switch {
	case context != "":
		reply.Specific = specific{h.Event, context}
	case message == "":
		return nil, nil
	}
	return json.Marshal(reply)
}
