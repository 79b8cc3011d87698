package store

import (
	"fmt"
	"time"

	"github.com/pocketbase/dbx"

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
