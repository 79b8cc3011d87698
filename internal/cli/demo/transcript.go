package demo

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"
)

// transcript is a session in the form in which Claude Code keeps it.
type transcript struct {
	session, folder, branch string
	now                     time.Time
	records                 []record
}

type record struct {
	Type      string    `json:"type"`
	UUID      string    `json:"uuid"`
	Session   string    `json:"sessionId"`
	Folder    string    `json:"cwd"`
	Branch    string    `json:"gitBranch"`
	Timestamp time.Time `json:"timestamp"`
	Title     string    `json:"aiTitle,omitempty"`
	Message   message   `json:"message,omitzero"`
}

type message struct {
	Content []block `json:"content"`
}

type block struct {
	Type    string            `json:"type"`
	Text    string            `json:"text,omitempty"`
	ID      string            `json:"id,omitempty"`
	Name    string            `json:"name,omitempty"`
	Input   map[string]string `json:"input,omitempty"`
	Call    string            `json:"tool_use_id,omitempty"`
	Content string            `json:"content,omitempty"`
	IsError bool              `json:"is_error,omitempty"`
}

func newTranscript(s session, folder string) *transcript {
	t := &transcript{
		session: uuid.NewString(), folder: folder, branch: cmp.Or(s.Branch, "main"),
		now: time.Now().Add(-time.Duration(s.HoursAgo) * time.Hour),
	}
	t.write(record{Type: "ai-title", Title: s.Title})
	return t
}

func (t *transcript) add(turn turn) {
	t.say("user", block{Type: "text", Text: turn.Prompt})
	if turn.Error != "" {
		t.call("Bash", map[string]string{"command": turn.failedCommand()}, turn.Error)
	}
	if turn.Worked != "" {
		t.call("Bash", map[string]string{"command": turn.Worked}, "")
	}
	for _, file := range turn.Files {
		t.call("Edit", map[string]string{"file_path": filepath.Join(t.folder, file)}, "")
	}
	t.say("assistant", block{Type: "text", Text: turn.Answer})
}

func (t turn) failedCommand() string { return cmp.Or(t.Command, "make test") }

func (t *transcript) call(tool string, input map[string]string, failure string) {
	id := uuid.NewString()
	t.say("assistant", block{Type: "tool_use", ID: id, Name: tool, Input: input})
	t.say("user", block{Type: "tool_result", Call: id, Content: failure, IsError: failure != ""})
}

func (t *transcript) say(role string, b block) {
	t.write(record{Type: role, Message: message{[]block{b}}})
}

func (t *transcript) write(r record) {
	r.UUID, r.Session, r.Folder, r.Branch, r.Timestamp = uuid.NewString(), t.session, t.folder, t.branch, t.now
	t.records = append(t.records, r)
}

func saveRecords[Record record | codexRecord](path string, records []Record) error {
	var lines strings.Builder
	for _, r := range records {
		if err := json.NewEncoder(&lines).Encode(r); err != nil {
			return err
		}
	}
	return writeFile(path, lines.String())
}
