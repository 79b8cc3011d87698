package agent

import (
	"encoding/json"
	"time"

	"jiyi/core/memory"
)

// Transcripts reads an agent's record of its sessions. A path names one session's
// transcript, and only the adapter knows whether that is a file.
type Transcripts interface {
	// HistoryPaths returns the folders or files in which past sessions are kept. They need not exist.
	HistoryPaths() []string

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
	Size     int64  // in bytes, for a file
	Modified int64  // Unix nanoseconds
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
	Offset   int64           `json:"offset"`          // how much was read, in the unit of TranscriptInfo.Size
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
