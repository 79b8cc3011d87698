package store

import (
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// Corpus is the memories, or the exchanges, of one project. Each has an FTS5
// table of its own, so that no other project bears on its scores or its speed.
type Corpus string

// MemoriesOf returns the corpus of a project's memories.
func MemoriesOf(project string) Corpus {
	return Corpus("terms_m_" + hex.EncodeToString([]byte(project)))
}

// ExchangesOf returns the corpus of a project's exchanges.
func ExchangesOf(project string) Corpus {
	return Corpus("terms_e_" + hex.EncodeToString([]byte(project)))
}

// IndexEntry is what the index knows of a record, apart from its terms.
type IndexEntry struct {
	Number   int
	Revision int
	State    memory.State // empty once the record has left the corpus; an exchange is active
	Length   int          // in terms
	Vector   []byte       // nil unless the model asked for made it
}

// IndexChanges visits a corpus's entries that changed after a revision, in that order.
func (s *Store) IndexChanges(corpus Corpus, after int, model string, visit func(IndexEntry)) error {
	rows, err := s.reader().NewQuery(`
		SELECT number, revision, state, length, iif(model = {:model}, vector, NULL) FROM index_entries
		WHERE corpus = {:corpus} AND revision > {:after} ORDER BY revision`,
	).Bind(dbx.Params{"corpus": corpus, "after": after, "model": model}).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var e IndexEntry
		if err := rows.Scan(&e.Number, &e.Revision, &e.State, &e.Length, &e.Vector); err != nil {
			return err
		}
		visit(e)
	}
	return rows.Err()
}

// Postings returns, for each term, the numbers of at most limit entries that
// hold it, the newest first. The corpus must have had an entry.
func (s *Store) Postings(corpus Corpus, terms []string, limit int) ([][]int, error) {
	var lists []string
	err := s.reader().NewQuery(`
		SELECT (
			SELECT coalesce(group_concat(rowid), '') FROM (
				SELECT rowid FROM ` + string(corpus) + `('"' || replace(wanted.value, '"', '""') || '"')
				ORDER BY rowid DESC LIMIT {:limit}))
		FROM json_each({:terms}) AS wanted`,
	).Bind(dbx.Params{"terms": types.JSONArray[string](terms).String(), "limit": limit}).Column(&lists)
	if err != nil {
		return nil, err
	}
	postings := make([][]int, len(lists))
	for i, list := range lists {
		if postings[i], err = parseNumbers(list); err != nil {
			return nil, err
		}
	}
	return postings, nil
}

// parseNumbers reads numbers with commas between them, several times as fast as package json does.
func parseNumbers(list string) ([]int, error) {
	if list == "" {
		return nil, nil
	}
	numbers := make([]int, 0, strings.Count(list, ",")+1)
	for text := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(text)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

// PostingsOfPart is Postings for one text that may be any part of a term. It reads the whole corpus.
func (s *Store) PostingsOfPart(corpus Corpus, part string, limit int) (numbers []int, err error) {
	err = s.reader().NewQuery("SELECT id FROM " + string(corpus) + "_content WHERE instr(c0, {:part}) ORDER BY id DESC LIMIT {:limit}").
		Bind(dbx.Params{"part": part, "limit": limit}).Column(&numbers)
	return numbers, err
}

// IndexedText is a record as its terms.
type IndexedText struct {
	Number int
	ID     string
	Terms  []string
}

// IndexedTexts returns those of a corpus's entries that are still in it.
func (s *Store) IndexedTexts(corpus Corpus, numbers []int) ([]IndexedText, error) {
	var rows []struct {
		Number    int
		ID, Terms string
	}
	err := s.reader().NewQuery(`
		SELECT number, index_entries.id, terms FROM json_each({:numbers})
		CROSS JOIN index_entries ON number = value CROSS JOIN ` + string(corpus) + ` AS texts ON texts.rowid = number`,
	).Bind(dbx.Params{"numbers": types.JSONArray[int](numbers).String()}).All(&rows)
	texts := make([]IndexedText, len(rows))
	for i, r := range rows {
		texts[i] = IndexedText{r.Number, r.ID, strings.Split(r.Terms, " ")}
	}
	return texts, err
}

// IndexBacklog counts, up to a limit, the projects' changed records whose terms are not indexed yet.
func (s *Store) IndexBacklog(projects []string, limit int) (int, error) {
	var found []string
	err := s.reader().Select("id").From("index_backlog").Where(in("project", projects)).Limit(int64(limit)).Column(&found)
	return len(found), err
}

// MemoryEntries returns the numbers of the entries of the projects' memories that match a filter.
func (s *Store) MemoryEntries(projects []string, f memory.Filter) ([]int, error) {
	return s.entriesOf("memories", dbx.And(in("project", projects), matching(f)))
}

// ExchangeEntries returns the numbers of the entries of the projects' exchanges from a period.
func (s *Store) ExchangeEntries(projects []string, p memory.Period) ([]int, error) {
	return s.entriesOf("exchanges", dbx.And(in("project", projects), createdIn(p)))
}

func (s *Store) entriesOf(table string, where dbx.Expression) (numbers []int, err error) {
	number := "coalesce((SELECT number FROM index_entries WHERE index_entries.id = " + table + ".id), 0) AS number"
	err = s.reader().Select(number).From(table).Where(where).Column(&numbers)
	return numbers, err
}
