package claudecode

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"
)

// TranscriptHead is what a transcript's first conversation record says of its session.
type TranscriptHead struct {
	Session  string
	Folder   string // where the session started
	Attended bool
	Started  time.Time
}

// ReadTranscriptHead reports false for a file without a main conversation, such
// as a subagent's.
func ReadTranscriptHead(path string) (TranscriptHead, bool, error) {
	file, err := openTranscript(path)
	if err != nil {
		return TranscriptHead{}, false, err
	}
	defer file.Close()

	lines := newLineReader(file)
	for lines.next() {
		text, _ := recordIn(lines.line)
		r := parseRecord(text)
		if r.sidechain || r.kind != "user" && r.kind != "assistant" {
			continue
		}
		// Old clients began a resumed session's file with the first session's
		// records, so a file that still has its own name is believed over them.
		name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		if uuid.Validate(name) != nil {
			name = cmp.Or(r.session, name)
		}
		return TranscriptHead{Session: name, Folder: r.folder, Attended: !strings.HasPrefix(r.entrypoint, "sdk"), Started: r.time}, true, nil
	}
	return TranscriptHead{}, false, lines.err
}

// FindTranscript returns where a transcript is now, given where it was: entering
// a worktree moves it to another project's folder. The error is that of the
// first place.
func FindTranscript(path string) (string, os.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil || path == "" {
		return path, info, err
	}
	projects := filepath.Dir(filepath.Dir(path))
	if filepath.Base(projects) != "projects" {
		return path, nil, err
	}
	folders, _ := os.ReadDir(projects)
	for _, folder := range folders {
		moved := filepath.Join(projects, folder.Name(), filepath.Base(path))
		if info, err := os.Stat(moved); err == nil {
			return moved, info, nil
		}
	}
	return path, nil, err
}
