package claudecode

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/jsonl"
)

// parserState is what parsing carries from one record to the next.
type parserState struct {
	Calls   map[string]pendingCall `json:"calls,omitempty"` // by id
	History history                `json:"history,omitzero"`
}

var format = jsonl.Format[parserState]{RecordStart: `{"parentUuid":`}

// ReadTranscript implements agent.Transcripts.
func (a Adapter) ReadTranscript(path string, from agent.Cursor, limit int64) (agent.Chunk, error) {
	var continued *branch
	withParser := format
	withParser.Parse = func(state *parserState, line jsonl.Record) []agent.Entry {
		if continued != nil {
			return nil
		}
		r := parseLine(state, line)
		continued = r.continued
		return r.entries
	}
	chunk, err := withParser.Read(path, from, limit)
	if err != nil || continued == nil {
		return chunk, err
	}
	if chunk.Restarted {
		from = agent.Cursor{}
	}
	shared, err := sharedCursor(path, from, continued.Offset)
	if err != nil {
		return agent.Chunk{}, err
	}
	restarted := chunk.Restarted || shared.Offset < from.Offset
	chunk, err = a.ReadTranscript(path, shared, limit)
	chunk.Restarted = chunk.Restarted || restarted
	return chunk, err
}

// sharedCursor is for a transcript in which a branch that looked rewound has gone
// on, which means that a second client is writing to it. The cursor is at or before
// that branch, and from there nothing is taken for a rewind.
func sharedCursor(path string, from agent.Cursor, branchOffset int64) (agent.Cursor, error) {
	var state parserState
	if len(from.State) > 0 && from.Offset <= branchOffset {
		if err := json.Unmarshal(from.State, &state); err != nil {
			return agent.Cursor{}, err
		}
	}
	state.History = history{Shared: true}
	return format.CursorAt(path, min(from.Offset, branchOffset), state)
}

// HistoryPaths implements agent.Transcripts.
func (Adapter) HistoryPaths() []string { return []string{filepath.Join(ConfigDir(), "projects")} }

// ReadHead implements agent.Transcripts.
func (Adapter) ReadHead(path string) (agent.Head, bool, error) {
	line, err := format.Find(path, func(line string) bool {
		r := parseRecord(line)
		return !r.sidechain && r.message.Exists() && (r.kind == "user" || r.kind == "assistant")
	})
	if line == "" {
		return agent.Head{}, false, err
	}
	r := parseRecord(line)
	// Old clients began a resumed session's file with the first session's
	// records, so a file that still has its own name is believed over them.
	session := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if uuid.Validate(session) != nil {
		session = cmp.Or(r.session, session)
	}
	return agent.Head{Agent: memory.ClaudeCode, Session: session, Folder: r.folder, Attended: !strings.HasPrefix(r.entrypoint, "sdk"), Started: r.time}, true, nil
}

// StatTranscript implements agent.Transcripts. Entering a worktree moves a transcript
// to another project's folder, so a missing one is looked for in those.
func (Adapter) StatTranscript(path string) (agent.TranscriptInfo, error) {
	info, err := jsonl.Stat(path)
	projects := filepath.Dir(filepath.Dir(path))
	if err == nil || filepath.Base(projects) != "projects" {
		return info, err
	}
	folders, _ := os.ReadDir(projects)
	for _, folder := range folders {
		if moved, err := jsonl.Stat(filepath.Join(projects, folder.Name(), filepath.Base(path))); err == nil {
			return moved, nil
		}
	}
	return info, err
}
