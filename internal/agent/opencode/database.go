package opencode

import (
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/i18n"
)

// sessionMark separates the database's path from the session's id in a transcript's path.
const sessionMark = "#"

func transcriptPath(database, session string) string { return database + sessionMark + session }

func splitPath(path string) (database, session string, ok bool) {
	i := strings.LastIndex(path, sessionMark+"ses_")
	if i < 0 || strings.ContainsAny(path[i:], `/\.`) {
		return "", "", false
	}
	return path[:i], path[i+len(sessionMark):], true
}

// openDatabase opens OpenCode's database for reading. The program must link a driver
// named "sqlite". This package does not, since a hook has no use for one.
func openDatabase(path string) (*sql.DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	location := url.URL{Path: filepath.ToSlash(path)}
	return sql.Open("sqlite", "file:"+location.EscapedPath()+"?mode=ro&_pragma=busy_timeout(2000)")
}

// session is a row of the session table, with its database open.
type session struct {
	db                            *sql.DB
	id, project, folder, title    string
	created                       time.Time
	subagent, attended            bool
	messages, lastUpdateUnixMilli int64
}

// openSession's error is fs.ErrNotExist if the database or the session is gone. The caller closes db.
func openSession(path string) (session, error) {
	database, id, _ := splitPath(path)
	db, err := openDatabase(database)
	if err != nil {
		return session{}, err
	}
	s := session{db: db, id: id}
	var created int64
	var permissions string
	err = db.QueryRow(`
		SELECT project_id, directory, title, time_created, parent_id IS NOT NULL, coalesce(permission, ''),
			(SELECT count(*) FROM message WHERE session_id = session.id),
			max(time_updated, (SELECT coalesce(max(time_updated), 0) FROM message WHERE session_id = session.id))
		FROM session WHERE id = ?`, id,
	).Scan(&s.project, &s.folder, &s.title, &created, &s.subagent, &permissions, &s.messages, &s.lastUpdateUnixMilli)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		err = &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	case err == nil && s.messages == 0 && s.hasOtherMessages():
		err = errUnknownFormat()
	}
	if err != nil {
		db.Close()
		return session{}, err
	}
	s.created, s.attended = time.UnixMilli(created), isAttended(gjson.Parse(permissions))
	return s, nil
}

// hasOtherMessages looks into a table that OpenCode has, and so far leaves empty.
func (s session) hasOtherMessages() (found bool) {
	_ = s.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM session_message WHERE session_id = ?)`, s.id).Scan(&found) // older versions lack it
	return found
}

func errUnknownFormat() error {
	return i18n.Messagef("this version of %s keeps its sessions in a format that jiyi does not know", memory.OpenCode.Title())
}

// HistoryPaths implements agent.Transcripts.
func (Adapter) HistoryPaths() []string { return []string{databasePath()} }

// IsDatabase reports whether a file has the name of OpenCode's database.
func IsDatabase(path string) bool {
	return strings.HasPrefix(filepath.Base(path), "opencode") && filepath.Ext(path) == ".db" || path == databasePath()
}

// Transcripts returns a path for each main session in a database.
func Transcripts(database string) ([]string, error) {
	db, err := openDatabase(database)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	rows, err := db.Query(`SELECT id FROM session WHERE parent_id IS NULL`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var paths []string
	for rows.Next() {
		var id string
		if err := rows.Scan(&id); err != nil {
			return nil, err
		}
		paths = append(paths, transcriptPath(database, id))
	}
	return paths, rows.Err()
}

// StatTranscript implements agent.Transcripts. Sizes and offsets count messages.
func (Adapter) StatTranscript(path string) (agent.TranscriptInfo, error) {
	s, err := openSession(path)
	if err != nil {
		return agent.TranscriptInfo{Path: path}, err
	}
	defer s.db.Close()
	return agent.TranscriptInfo{Path: path, Size: s.messages, Modified: time.UnixMilli(s.lastUpdateUnixMilli).UnixNano()}, nil
}

// ReadHead implements agent.Transcripts.
func (Adapter) ReadHead(path string) (agent.Head, bool, error) {
	if _, _, ok := splitPath(path); !ok {
		return agent.Head{}, false, nil
	}
	s, err := openSession(path)
	if err != nil {
		return agent.Head{}, false, err
	}
	defer s.db.Close()
	return agent.Head{Agent: memory.OpenCode, Session: s.id, Folder: s.folder, Attended: s.attended, Started: s.created}, !s.subagent, nil
}
