package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// ExchangesWithFailures returns a project's latest exchanges in which a tool call failed, the latest first.
func (s *Store) ExchangesWithFailures(project string, limit int) ([]memory.Exchange, error) {
	query := s.reader().Select().From("exchanges").Where(ofProject(project)).AndWhere(dbx.NewExp("json_array_length(failures) > 0"))
	return selectAll[exchangeRow](page(query.OrderBy("rowid DESC"), limit, 0))
}
