package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// IDsContaining returns the memories that match a filter, whatever its page, and
// hold each of the words letter for letter, in one of its spellings. The most recently updated comes first.
func (s *Store) IDsContaining(f memory.Filter, words [][]string) ([]string, error) {
	query := s.reader().Select("id").From("memories").Where(matching(f))
	for _, spellings := range words {
		var tests []dbx.Expression
		for _, word := range spellings {
			tests = append(tests, dbx.Like("body", word), dbx.Like("title", word), dbx.Like("keywords", word), dbx.Like("files", word),
				dbx.HashExp{"id": word}, dbx.HashExp{"substr(id, 1, 8)": word})
		}
		query.AndWhere(dbx.Or(tests...))
	}
	var ids []string
	err := query.OrderBy("updated DESC", "rowid DESC").Column(&ids)
	return ids, err
}
