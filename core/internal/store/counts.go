package store

import (
	"os"
	"path/filepath"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Counts returns the size of one project, or of all for "".
func (s *Store) Counts(project string) (memory.Counts, error) {
	c := memory.Counts{ByKind: map[memory.Kind]int{}, ByState: map[memory.State]int{}}
	var groups []struct {
		Kind  memory.Kind
		State memory.State
		N     int
	}
	from := func(table string, columns ...string) *dbx.SelectQuery {
		return s.reader().Select(columns...).From(table).Where(ofProject(project))
	}
	if err := from("memories", "state", "kind", "count(*) AS n").GroupBy("state", "kind").All(&groups); err != nil {
		return c, err
	}
	if err := from("sessions", "count(*)").AndWhere(dbx.HashExp{"forgotten": false}).Row(&c.Sessions); err != nil {
		return c, err
	}
	if err := from("exchanges", "count(*)").Row(&c.Exchanges); err != nil {
		return c, err
	}
	injections := from("injections", "count(*)", "coalesce(sum(tokens), 0)").AndWhere(dbx.NewExp("tokens > 0"))
	if err := injections.Row(&c.Injections, &c.InjectedTokens); err != nil {
		return c, err
	}
	for _, g := range groups {
		c.ByState[g.State] += g.N
		if g.State == memory.Active {
			c.ByKind[g.Kind] = g.N
		}
	}
	c.Memories = c.ByState[memory.Active]
	var err error
	c.Usage, err = s.Usage(project)
	return c, err
}

// Summarize returns a project with its counts.
func (s *Store) Summarize(p memory.Project) (memory.ProjectSummary, error) {
	summary := memory.ProjectSummary{Project: p}
	var lastActive types.DateTime
	err := s.reader().NewQuery(`SELECT
		(SELECT count(*) FROM memories WHERE project = {:id} AND state = 'active'),
		(SELECT count(*) FROM sessions WHERE project = {:id} AND NOT forgotten),
		max(coalesce((SELECT max(updated) FROM memories WHERE project = {:id} AND state = 'active'), ''),
			coalesce((SELECT max(updated) FROM sessions WHERE project = {:id}), ''))`).
		Bind(dbx.Params{"id": p.ID}).Row(&summary.Memories, &summary.Sessions, &lastActive)
	summary.LastActive = lastActive.Time()
	return summary, err
}

// Size returns the database's size on disk, with its write-ahead log.
func (s *Store) Size() int64 {
	var size int64
	for _, name := range []string{DatabaseFile, DatabaseFile + "-wal"} {
		if info, err := os.Stat(filepath.Join(s.Dir(), name)); err == nil {
			size += info.Size()
		}
	}
	return size
}
