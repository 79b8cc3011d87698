package store

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Memories returns the memories that match, the most recently updated first.
func (s *Store) Memories(f memory.Filter) ([]memory.Memory, error) {
	query := s.selectMemories().Where(matching(f)).OrderBy("updated DESC", "rowid DESC")
	return selectAll[memoryRow](page(query, f.Limit, f.Offset))
}

// LatestOfEach returns, once each, the memories that Memories would return for any of
// the filters, the most recently updated first. Each filter needs a limit.
func (s *Store) LatestOfEach(filters []memory.Filter) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(latestOfEach(filters)).OrderBy("updated DESC", "rowid DESC"))
}

// latestOfEach is a dbx.Expression, so that its filters share one list of parameters.
type latestOfEach []memory.Filter

func (filters latestOfEach) Build(db *dbx.DB, params dbx.Params) string {
	pages := make([]string, len(filters))
	for i, f := range filters {
		pages[i] = fmt.Sprintf("SELECT * FROM (SELECT rowid FROM memories WHERE %s ORDER BY updated DESC, rowid DESC LIMIT %d)",
			matching(f).Build(db, params), f.Limit)
	}
	return "rowid IN (" + strings.Join(pages, " UNION ALL ") + ")"
}

// CountMemories counts the memories that match, whatever the filter's page.
func (s *Store) CountMemories(f memory.Filter) (int, error) {
	return s.count("memories", matching(f))
}

func matching(f memory.Filter) dbx.Expression {
	var terms []dbx.Expression
	require := func(given bool, term dbx.Expression) {
		if given {
			terms = append(terms, term)
		}
	}
	require(f.Project != "", dbx.HashExp{"project": f.Project})
	require(f.State != "", dbx.HashExp{"state": f.State})
	require(f.Kind != "", dbx.HashExp{"kind": f.Kind})
	require(f.Origin != "", dbx.HashExp{"origin": f.Origin})
	require(f.Session != "", dbx.HashExp{"session": f.Session})
	require(f.Pinned, dbx.HashExp{"pinned": true})
	require(f.Unreviewed, dbx.HashExp{"reviewed": false})
	require(!f.Since.IsZero(), dbx.NewExp("updated >= {:since}", dbx.Params{"since": date(f.Since)}))
	require(!f.Before.IsZero(), dbx.NewExp("updated < {:before}", dbx.Params{"before": date(f.Before)}))
	require(!f.Said.IsZero(), saidIn(f.Said))
	require(f.File != "", dbx.NewExp(
		"EXISTS (SELECT 1 FROM json_each(files) WHERE instr(lower(value), lower({:file})))", dbx.Params{"file": f.File}))
	return dbx.And(terms...)
}

// saidIn matches the memories that were made in a period, or have a source from it.
func saidIn(p memory.Period) dbx.Expression {
	return dbx.NewExp(`(memories.created >= {:from} AND memories.created < {:to} OR EXISTS (
		SELECT 1 FROM json_each(memories.sources) AS source CROSS JOIN exchanges ON exchanges.id = source.value
		WHERE exchanges.created >= {:from} AND exchanges.created < {:to}))`, boundsOf(p))
}

// createdIn matches the rows of a table that were created in a period.
func createdIn(p memory.Period) dbx.Expression {
	return dbx.NewExp("created >= {:from} AND created < {:to}", boundsOf(p))
}

// boundsOf returns a period's ends as they compare with stored dates.
func boundsOf(p memory.Period) dbx.Params {
	const afterEveryDate = "A"
	return dbx.Params{"from": date(p.From).String(), "to": cmp.Or(date(p.To).String(), afterEveryDate)}
}

// MatchingIDs returns those of the ids whose memories match, whatever the filter's page.
func (s *Store) MatchingIDs(f memory.Filter, ids []string) ([]string, error) {
	return s.ids("memories", dbx.And(in("id", ids), matching(f)))
}
