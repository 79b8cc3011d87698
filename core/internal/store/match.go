package store

import (
	"strconv"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// SaveMatches records that a session called for memories: a prompt or a tool call
// matched them, whether or not the context held them already.
func (s *Store) SaveMatches(session string, memories []string, at time.Time) error {
	if len(memories) == 0 {
		return nil
	}
	return s.execute(`INSERT OR IGNORE INTO matches (id, memory, session, created)
		SELECT id || '/' || {:session}, id, {:session}, {:at} FROM memories WHERE id IN (SELECT value FROM json_each({:ids}))`,
		dbx.Params{"session": session, "at": date(at), "ids": types.JSONArray[string](memories).String()})
}

// Matches says how often sessions have called for a memory.
type Matches struct {
	Sessions int // without those that are among its sources
	Latest   time.Time
}

// MostMatchedMemories returns the projects' active memories that the most sessions have called for.
func (s *Store) MostMatchedMemories(projects []string, limit int) ([]memory.Memory, error) {
	// The matches are ranked by themselves, so that only the first few memories are read.
	// "LIMIT -1" keeps SQLite from dropping the order of the inner query.
	most := dbx.NewExp(`id IN (
		SELECT id FROM (SELECT memory FROM matches GROUP BY memory ORDER BY count(*) DESC, max(created) DESC, memory LIMIT -1)
		CROSS JOIN memories ON id = memory
		WHERE state = 'active' AND project IN (SELECT value FROM json_each({:projects})) LIMIT `+strconv.Itoa(limit)+")",
		dbx.Params{"projects": types.JSONArray[string](projects).String()})
	return selectAll[memoryRow](s.selectMemories().Where(most))
}

// MatchesOf returns, by id, the matches of those of some memories that have any.
func (s *Store) MatchesOf(ids []string) (map[string]Matches, error) {
	var rows []struct {
		Memory   string
		Sessions int
		Latest   types.DateTime
	}
	const isSource = `EXISTS (SELECT 1 FROM json_each(memories.sources) AS source
		CROSS JOIN exchanges ON exchanges.id = source.value WHERE exchanges.session = matches.session)`
	err := s.reader().Select("memory", "sum(NOT "+isSource+") AS sessions", "max(matches.created) AS latest").From("matches").
		Join("CROSS JOIN", "memories", dbx.NewExp("memories.id = matches.memory")).Where(in("memory", ids)).GroupBy("memory").All(&rows)
	matches := make(map[string]Matches, len(rows))
	for _, r := range rows {
		matches[r.Memory] = Matches{r.Sessions, r.Latest.Time()}
	}
	return matches, err
}

// RecurringMemories returns a project's active memories that were stated in more
// than one session, the most often stated first.
func (s *Store) RecurringMemories(project string, limit int) ([]memory.Memory, error) {
	query := s.selectMemories().Where(matching(memory.Filter{Project: project, State: memory.Active})).AndWhere(dbx.NewExp("session_count > 1"))
	return selectAll[memoryRow](page(query.OrderBy("session_count DESC"), limit, 0))
}

// LatestUpdates returns when a project's latest active memories were updated, the latest first.
func (s *Store) LatestUpdates(project string, limit int) ([]time.Time, error) {
	var dates []types.DateTime
	query := s.reader().Select("updated").From("memories").Where(matching(memory.Filter{Project: project, State: memory.Active}))
	err := page(query.OrderBy("updated DESC"), limit, 0).Column(&dates)
	times := make([]time.Time, len(dates))
	for i, d := range dates {
		times[i] = d.Time()
	}
	return times, err
}
