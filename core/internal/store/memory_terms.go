package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// ActiveMemoriesWith returns a project's latest active memories whose text or
// keywords have the terms, in any case. Of a long list, only the first few terms count.
func (s *Store) ActiveMemoriesWith(project string, terms []string, limit int) ([]memory.Memory, error) {
	const maxTerms = 6
	query := s.selectMemories().Where(matching(memory.Filter{Project: project, State: memory.Active}))
	for _, term := range terms[:min(len(terms), maxTerms)] {
		query.AndWhere(dbx.Or(dbx.Like("body", term), dbx.Like("title", term), dbx.Like("keywords", term)))
	}
	return selectAll[memoryRow](page(query.OrderBy("updated DESC", "rowid DESC"), limit, 0))
}
