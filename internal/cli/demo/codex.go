package demo

import (
	"path/filepath"
	"time"

	"github.com/google/uuid"
)

// codexRecord is a line of a session in the form in which Codex keeps it.
type codexRecord struct {
	Timestamp time.Time    `json:"timestamp"`
	Type      string       `json:"type"`
	Payload   codexPayload `json:"payload"`
}

type codexPayload struct {
	Session     string            `json:"id,omitempty"`
	Folder      string            `json:"cwd,omitempty"`
	Git         map[string]string `json:"git,omitempty"`
	HistoryMode string            `json:"history_mode,omitempty"`
	Type        string            `json:"type,omitempty"`
	Item        codexItem         `json:"item,omitzero"`
}

type codexItem struct {
	Type    string              `json:"type"`
	ID      string              `json:"id"`
	Status  string              `json:"status,omitempty"`
	Content []block             `json:"content,omitempty"`
	Command []string            `json:"command,omitempty"`
	Output  string              `json:"aggregated_output,omitempty"`
	Changes map[string]struct{} `json:"changes,omitempty"`
}

// codexRecords returns the turns of a transcript's session as Codex would have written them.
func (t *transcript) codexRecords(turns []turn) []codexRecord {
	now := t.records[0].Timestamp
	meta := codexPayload{Session: t.session, Folder: t.folder, Git: map[string]string{"branch": t.branch}, HistoryMode: "paginated"}
	records := []codexRecord{{now, "session_meta", meta}}
	for _, turn := range turns {
		for _, item := range turn.codexItems(t.folder) {
			item.ID = uuid.NewString()
			records = append(records, codexRecord{now, "event_msg", codexPayload{Type: "item_completed", Item: item}})
		}
		now = now.Add(turnLength)
	}
	return records
}

func (t turn) codexItems(folder string) []codexItem {
	items := []codexItem{{Type: "UserMessage", Content: []block{{Type: "text", Text: t.Prompt}}}}
	if t.Error != "" {
		items = append(items, codexItem{Type: "CommandExecution", Status: "failed", Command: []string{t.failedCommand()}, Output: t.Error})
	}
	if t.Worked != "" {
		items = append(items, codexItem{Type: "CommandExecution", Status: "completed", Command: []string{t.Worked}})
	}
	for _, file := range t.Files {
		items = append(items, codexItem{Type: "FileChange", Status: "completed", Changes: map[string]struct{}{filepath.Join(folder, file): {}}})
	}
	return append(items, codexItem{Type: "AgentMessage", Content: []block{{Type: "text", Text: t.Answer}}})
}
