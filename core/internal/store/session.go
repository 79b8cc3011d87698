package store

import (
	"cmp"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

type sessionRow struct {
	memory.Session
	Started, Updated, Ended types.DateTime
}

func (sessionRow) TableName() string { return "sessions" }

func (r sessionRow) record() memory.Session {
	s := r.Session
	s.Started, s.Updated, s.Ended = r.Started.Time(), r.Updated.Time(), r.Ended.Time()
	return s
}

func (s *Store) selectSessions() *dbx.SelectQuery { return s.reader().Select().From("sessions") }

func noSession(id string) error {
	return memory.Errorf(memory.NotFound, "No session has the id %q. `jiyi recap` shows the latest ones.", id)
}

// Session returns the session with that id, even a forgotten one.
func (s *Store) Session(id string) (memory.Session, error) {
	return selectOne[sessionRow](s.selectSessions().Where(dbx.HashExp{"id": id}), noSession(id))
}

// SessionByPrefix returns the one session whose id starts with prefix.
func (s *Store) SessionByPrefix(prefix string) (memory.Session, error) {
	return selectByPrefix[sessionRow](s.selectSessions(), prefix, func(s memory.Session) string { return s.ID }, noSession(prefix))
}

// Sessions returns a page of the sessions of one project, or of all for "", the
// most recently active first. Forgotten ones are left out.
func (s *Store) Sessions(project string, limit, offset int) ([]memory.Session, error) {
	query := s.selectSessions().Where(dbx.HashExp{"forgotten": false}).AndWhere(ofProject(project))
	return selectAll[sessionRow](page(query.OrderBy("updated DESC", "rowid DESC"), limit, offset))
}

// SaveSession stores a new or changed session, with its title and branch redacted.
func (s *Store) SaveSession(session memory.Session) error {
	session.Title, session.Branch = redact.Text(session.Title), redact.Text(session.Branch)
	session.Agent = cmp.Or(session.Agent, memory.ClaudeCode)
	started := stamp(session.Started, s.Now())
	return s.put(session.ID, &sessionRow{session, date(started), date(stamp(session.Updated, started)), date(session.Ended)})
}

// MostUsedAgent returns the agent with the most sessions in a project, or in all for
// memory.Global. It returns "" if there are none.
func (s *Store) MostUsedAgent(project string) (memory.Agent, error) {
	if project == memory.Global {
		project = ""
	}
	var agents []memory.Agent
	err := s.reader().Select("agent").From("sessions").Where(ofProject(project)).GroupBy("agent").OrderBy("count(*) DESC", "agent").Column(&agents)
	if len(agents) == 0 {
		return "", err
	}
	return agents[0], err
}
