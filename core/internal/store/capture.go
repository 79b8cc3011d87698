package store

import (
	"slices"
	"strconv"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Bookmark is what capture keeps about a session from one read to the next.
type Bookmark struct {
	ID      string        // the session's
	Watched bool          // its transcript may hold, or come to hold, something to capture
	Place   types.JSONRaw // capture's own, and never conversation text
}

type bookmarkRow struct{ Bookmark }

func (bookmarkRow) TableName() string { return "bookmarks" }

func (r bookmarkRow) record() Bookmark { return r.Bookmark }

// Bookmark returns a session's bookmark, which is blank if none was saved.
func (s *Store) Bookmark(session string) (Bookmark, error) {
	b, err := selectOne[bookmarkRow](s.reader().Select().From("bookmarks").Where(dbx.HashExp{"id": session}), nil)
	b.ID = session
	return b, err
}

// SaveBookmark stores a new or changed bookmark.
func (s *Store) SaveBookmark(b Bookmark) error { return s.put(b.ID, &bookmarkRow{b}) }

// WatchedSessions returns the watched sessions, the oldest first.
func (s *Store) WatchedSessions() ([]memory.Session, error) {
	watched := dbx.NewExp("id IN (SELECT id FROM bookmarks WHERE watched = TRUE)")
	return selectAll[sessionRow](s.selectSessions().Where(watched).OrderBy("started", "rowid"))
}

// LatestWatchedSessions returns those of a project's watched sessions that were last active, the oldest first.
func (s *Store) LatestWatchedSessions(project string, limit int) ([]memory.Session, error) {
	latest := dbx.NewExp(`rowid IN (SELECT sessions.rowid FROM sessions CROSS JOIN bookmarks USING (id)
		WHERE project = {:project} AND watched ORDER BY updated DESC LIMIT `+strconv.Itoa(limit)+")", dbx.Params{"project": project})
	return selectAll[sessionRow](s.selectSessions().Where(latest).OrderBy("started", "rowid"))
}

// LatestPromptsRead returns the session and the time of each of the latest logged prompts, the
// latest first. Of that many, it leaves out those whose session has no bookmark.
func (s *Store) LatestPromptsRead(limit int) ([]memory.Injection, error) {
	latest := "(SELECT session, created FROM injections WHERE trigger = {:trigger} ORDER BY created DESC, rowid DESC LIMIT " + strconv.Itoa(limit) + ") AS prompts"
	query := s.reader().Select("session", "created").From(latest).Bind(dbx.Params{"trigger": memory.OnPrompt}).
		Where(dbx.NewExp("EXISTS (SELECT 1 FROM bookmarks WHERE id = session)"))
	return selectAll[injectionRow](query.OrderBy("created DESC"))
}

// LatestExchanges returns a session's last few exchanges, the last one first.
// The order is the one they were stored in, as a transcript's times can go back.
func (s *Store) LatestExchanges(session string, limit int) ([]memory.Exchange, error) {
	latest := dbx.NewExp("rowid IN (SELECT rowid FROM exchanges WHERE session = {:session} ORDER BY rowid DESC LIMIT {:limit})",
		dbx.Params{"session": session, "limit": limit})
	return selectAll[exchangeRow](s.reader().Select().From("exchanges").Where(latest).OrderBy("rowid DESC"))
}

// MemoriesHolding returns the project's and the global memories, in any state,
// that hold a piece of text, given in lower case. Progress is left out.
func (s *Store) MemoriesHolding(project, text string, limit int) ([]memory.Memory, error) {
	where := dbx.NewExp("kind != {:progress} AND (instr(lower(title), {:text}) OR instr(lower(body), {:text}))",
		dbx.Params{"progress": memory.Progress, "text": text})
	query := s.selectMemories().Where(in("project", []string{project, memory.Global})).AndWhere(where)
	return selectAll[memoryRow](page(query.OrderBy("updated DESC"), limit, 0))
}

// RequestsElsewhere returns the latest exchanges of the project's other sessions,
// the oldest first, without their answers and notes. A script's have no prompt either.
func (s *Store) RequestsElsewhere(session memory.Session, limit int) ([]memory.Exchange, error) {
	const attendedPrompt = "iif((SELECT attended FROM sessions WHERE sessions.id = exchanges.session), prompt, '') AS prompt"
	query := s.reader().Select("id", "session", "via", "failures", "created", attendedPrompt).From("exchanges").
		Where(dbx.HashExp{"project": session.Project}).AndWhere(dbx.Not(dbx.HashExp{"session": session.ID}))
	exchanges, err := selectAll[exchangeRow](page(query.OrderBy("rowid DESC"), limit, 0))
	slices.Reverse(exchanges)
	return exchanges, err
}
