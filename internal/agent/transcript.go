package agent

import (
	"encoding/json"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"jiyi/core/memory"
)

// Transcripts reads an agent's record of its sessions. A path names one session's
// transcript, and only the adapter knows whether that is a file.
type Transcripts interface {
	// StatTranscript is cheap. Its error is fs.ErrNotExist for a transcript that is gone.
	StatTranscript(path string) (TranscriptInfo, error)

	// ReadHead reports false for a transcript without a main conversation, such as
	// a subagent's or another agent's.
	ReadHead(path string) (Head, bool, error)

	// ReadTranscript reads on from a cursor, until it has passed about limit bytes.
	// What is still being written is left for a later read.
	ReadTranscript(path string, from Cursor, limit int64) (Chunk, error)
}

// TranscriptInfo differs from an earlier one whenever there may be more to read.
type TranscriptInfo struct {
	Path     string // where the transcript is now, since an agent may move it
	Size     int64
	Modified int64 // Unix nanoseconds
}

// Head is what the start of a transcript says of its session.
type Head struct {
	Agent    memory.Agent
	Session  string
	Folder   string // where the session started
	Attended bool
	Started  time.Time
}

// Cursor is how far a transcript has been read. The zero value is its start.
type Cursor struct {
	Offset   int64           `json:"offset"`          // bytes read
	Checksum uint32          `json:"seal"`            // of the bytes before Offset, to detect a replaced file
	State    json.RawMessage `json:"state,omitempty"` // the adapter's own, and never conversation text
}

// Chunk is what one read of a transcript found.
type Chunk struct {
	Entries   []Entry
	Next      Cursor
	More      bool // the read stopped at its limit, not at the end
	Restarted bool // the read began before the cursor, as when the file was replaced
	Invalid   int  // lines skipped as not being JSON
	Oversized int  // lines skipped as too long
}

// EntryKind says what happened at one point of a conversation.
type EntryKind int

// The kinds of entry, with what each one's Text holds.
const (
	UserSaid      EntryKind = iota // the user's words; ID is unique among all agents' sessions
	AssistantSaid                  // one block of the assistant's text
	ToolCalled                     // nothing: the text before it was no final answer
	FileChanged                    // the file's path
	CallFailed                     // the output of Call
	CallSucceeded                  // nothing
	TasksCleared                   // nothing: the to-do list is about to be given anew
	TaskOpened                     // the task; ID is its id, if it has one
	TaskClosed                     // nothing; ID is the task's id
	TitleGuessed                   // the client's title for the session
	TitleGiven                     // the user's
	Rewound                        // nothing: the user has gone back to before the UserSaid that has this ID
)

// Entry is one thing that the user, the assistant or a tool did in the main
// conversation. Nothing that the client, a hook or an MCP server wrote is one.
type Entry struct {
	Kind   EntryKind
	ID     string
	Via    memory.Via
	Text   string
	Tool   string // as in memory.Failure
	Call   string // what Tool was asked to do; with UserSaid, the call that the user refused
	Branch string
	Time   time.Time
}

// CleanText returns plain UTF-8 that does not keep its line in memory.
func CleanText(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if strings.Contains(text, "\x1b") {
		text = strings.ToValidUTF8(ansi.Strip(text), "\ufffd")
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\x00", "")
	return strings.Clone(strings.TrimSpace(text))
}
