package store

import (
	"fmt"
	"slices"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// CountSessions counts what Sessions lists.
func (s *Store) CountSessions(project string) (int, error) {
	return s.count("sessions", dbx.And(dbx.HashExp{"forgotten": false}, ofProject(project)))
}

// SummarizeSession returns a session with what came of it.
func (s *Store) SummarizeSession(session memory.Session) (memory.SessionSummary, error) {
	summary := memory.SessionSummary{Session: session}
	err := s.reader().NewQuery(`SELECT
		coalesce((SELECT name FROM projects WHERE id = {:project}), ''),
		(SELECT count(*) FROM exchanges WHERE session = {:id}),
		(SELECT coalesce(sum(tokens), 0) FROM injections WHERE session = {:id})`).
		Bind(dbx.Params{"id": session.ID, "project": session.Project}).
		Row(&summary.ProjectName, &summary.Exchanges, &summary.InjectedTokens)
	if err != nil {
		return summary, err
	}
	summary.Memories, err = s.Memories(memory.Filter{Session: session.ID})
	return summary, err
}

// Days returns the last n local days of one project, or of all for "", ending with today.
func (s *Store) Days(project string, n int) ([]memory.Day, error) {
	year, month, today := s.Now().Local().Date()
	first := time.Date(year, month, today-n+1, 0, 0, 0, 0, time.Local)
	memories, err := s.sumByDay("memories", "1", project, first)
	if err != nil {
		return nil, err
	}
	tokens, err := s.sumByDay("injections", "tokens", project, first)
	if err != nil {
		return nil, err
	}
	days := make([]memory.Day, n)
	for i := range days {
		day := first.AddDate(0, 0, i)
		key := day.Format(time.DateOnly)
		days[i] = memory.Day{Date: day, Memories: memories[key], InjectedTokens: tokens[key]}
	}
	return days, nil
}

// sumByDay sums an expression over the rows created since a time, by local date.
func (s *Store) sumByDay(table, value, project string, since time.Time) (map[string]int, error) {
	var rows []struct {
		Day   string
		Total int
	}
	_, offset := s.Now().Local().Zone()
	err := s.reader().Select(fmt.Sprintf("date(created, '%+d seconds') AS day", offset), "sum("+value+") AS total").From(table).
		Where(ofProject(project)).AndWhere(dbx.NewExp("created >= {:since}", dbx.Params{"since": date(since)})).
		GroupBy("day").All(&rows)
	sums := map[string]int{}
	for _, r := range rows {
		sums[r.Day] = r.Total
	}
	return sums, err
}

// A Turn is an exchange without its text.
type Turn struct {
	Session string
	Created types.DateTime
}

// TurnsIn returns the turns of one project, or of all for "", in a period, the latest first.
func (s *Store) TurnsIn(project string, p memory.Period) (turns []Turn, err error) {
	err = s.reader().Select("session", "created").From("exchanges").
		Where(dbx.And(ofProject(project), createdIn(p))).OrderBy("created DESC").All(&turns)
	return turns, err
}

// isWork matches the memories that count as a day's work.
const isWork = "kind != 'progress' AND state != 'forgotten'"

// MemoriesMadeIn returns the memories that one project, or all for "", got in a period, the
// latest first, up to a limit for each UTC day and session. Progress notes and forgotten
// memories are left out.
func (s *Store) MemoriesMadeIn(project string, p memory.Period, limit int) ([]memory.Memory, error) {
	const rank = "row_number() OVER (PARTITION BY substr(created, 1, 10), session ORDER BY created DESC) AS rank"
	ranked := s.reader().Select("id", rank).From("memories").Where(dbx.And(ofProject(project), createdIn(p), dbx.NewExp(isWork))).Build()
	within := dbx.NewExp(fmt.Sprintf("id IN (SELECT id FROM (%s) WHERE rank <= %d)", ranked.SQL(), limit), ranked.Params())
	return selectAll[memoryRow](s.selectMemories().Where(within).OrderBy("created DESC", "rowid DESC"))
}

// NarrowToLatestDays moves a period's start forward, so that it still holds the last n local
// days with a turn or a new memory. In any time zone, those touch at most 2n days of UTC.
func (s *Store) NarrowToLatestDays(project string, p memory.Period, n int) (memory.Period, error) {
	daysOf := func(table string) *dbx.SelectQuery {
		return s.reader().Select("substr(created, 1, 10) AS day").From(table).Where(dbx.And(ofProject(project), createdIn(p)))
	}
	var days []string
	if err := daysOf("exchanges").Union(daysOf("memories").AndWhere(dbx.NewExp(isWork)).Build()).Column(&days); err != nil || len(days) <= 2*n {
		return p, err
	}
	slices.Sort(days)
	var err error
	p.From, err = time.Parse(time.DateOnly, days[len(days)-2*n])
	return p, err
}

// SessionsWithWork returns a project's latest sessions that have a title or an active
// progress note, and were active in a period.
func (s *Store) SessionsWithWork(project string, p memory.Period, limit int) ([]memory.Session, error) {
	query := s.selectSessions().Where(dbx.HashExp{"forgotten": false, "project": project}).
		AndWhere(dbx.NewExp(`(title != '' OR EXISTS (
			SELECT 1 FROM memories WHERE memories.session = sessions.id AND +kind = 'progress' AND +state = 'active'))`))
	if !p.IsZero() {
		query.AndWhere(dbx.NewExp(`EXISTS (
			SELECT 1 FROM exchanges WHERE exchanges.session = sessions.id AND created >= {:from} AND created < {:to})`, boundsOf(p)))
	}
	return selectAll[sessionRow](page(query.OrderBy("updated DESC", "rowid DESC"), limit, 0))
}
