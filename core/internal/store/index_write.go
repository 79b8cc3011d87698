package store

import (
	"slices"
	"strings"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// nextRevision is for a statement on index_entries.
const nextRevision = "(SELECT max(revision) + 1 FROM index_entries AS all_entries WHERE all_entries.corpus = index_entries.corpus)"

// A document is a record as the index takes it.
type document struct {
	id, text string
	corpus   Corpus
	state    memory.State
	embedded bool
}

// AdvanceIndex indexes the latest changes, up to a limit, in one transaction,
// and returns how many it took. Terms hold no spaces.
func (s *Store) AdvanceIndex(limit int, termsOf func(text string) []string) (int, error) {
	var ids []string
	err := s.Transact(func(tx *Store) error {
		if err := tx.reader().Select("id").From("index_backlog").OrderBy("rowid DESC").Limit(int64(limit)).Column(&ids); err != nil {
			return err
		}
		documents, err := tx.documents(ids)
		if err != nil {
			return err
		}
		if err := tx.unindex(ids, documents); err != nil {
			return err
		}
		for _, d := range documents {
			if err := tx.index(d, termsOf(d.text)); err != nil {
				return err
			}
		}
		return tx.delete("index_backlog", in("id", ids))
	})
	return len(ids), err
}

func (s *Store) documents(ids []string) ([]document, error) {
	memories, err := s.MemoriesByID(ids)
	if err != nil {
		return nil, err
	}
	exchanges, err := s.ExchangesByID(ids)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(memories, func(x, y memory.Memory) int { return x.Updated.Compare(y.Updated) })
	var documents []document
	for _, m := range memories {
		text := strings.Join(slices.Concat([]string{m.Text()}, m.Keywords, m.Files), "\n")
		documents = append(documents, document{m.ID, text, MemoriesOf(m.Project), m.State, true})
	}
	for _, e := range exchanges {
		text := strings.Join(slices.Concat([]string{e.Prompt, e.Answer}, e.Notes, e.Files, e.Errors), "\n")
		documents = append(documents, document{e.ID, text, ExchangesOf(e.Project), memory.Active, false})
	}
	return documents, nil
}

// unindex takes out the terms of records, and empties the entry of each that has
// left its corpus. An empty entry stays, for readers of IndexChanges to see.
func (s *Store) unindex(ids []string, current []document) error {
	var entries []struct {
		Number int
		ID     string
		Corpus Corpus
	}
	if err := s.reader().Select("number", "id", "corpus").From("index_entries").Where(in("id", ids)).All(&entries); err != nil {
		return err
	}
	for _, e := range entries {
		remove := "DELETE FROM " + string(e.Corpus) + " WHERE rowid = {:number}"
		if err := s.execute(remove, dbx.Params{"number": e.Number}); err != nil {
			return err
		}
		if slices.ContainsFunc(current, func(d document) bool { return d.id == e.ID && d.corpus == e.Corpus }) {
			continue
		}
		const empty = "UPDATE index_entries SET id = NULL, state = '', length = 0, model = NULL, vector = NULL, revision = " +
			nextRevision + " WHERE number = {:number}"
		if err := s.execute(empty, dbx.Params{"number": e.Number}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) index(d document, terms []string) error {
	var number, revision int
	err := s.writer().NewQuery(`
		INSERT INTO index_entries (corpus, revision, id, state, length, model)
		VALUES ({:corpus}, (SELECT coalesce(max(revision), 0) + 1 FROM index_entries WHERE corpus = {:corpus}),
			{:id}, {:state}, {:length}, iif({:embedded}, '', NULL))
		ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, state = excluded.state, length = excluded.length
		RETURNING number, revision`,
	).Bind(dbx.Params{"corpus": d.corpus, "id": d.id, "state": d.state, "length": len(terms), "embedded": d.embedded}).Row(&number, &revision)
	if err != nil {
		return err
	}
	if revision == 1 {
		if err := s.createCorpus(d.corpus); err != nil {
			return err
		}
	}
	return s.execute("INSERT INTO "+string(d.corpus)+" (rowid, terms) VALUES ({:number}, {:terms})",
		dbx.Params{"number": number, "terms": strings.Join(terms, " ")})
}

// createCorpus makes a table that keeps no positions, and no trace of deleted terms.
func (s *Store) createCorpus(corpus Corpus) error {
	return s.execute(strings.ReplaceAll(`
		CREATE VIRTUAL TABLE CORPUS USING fts5(terms, detail = none, columnsize = 0, tokenize = "ascii tokenchars '.+#'");
		INSERT INTO CORPUS (CORPUS, rank) VALUES ('secure-delete', 1)`, "CORPUS", string(corpus)), nil)
}

// ClearIndex drops all terms and vectors, and puts every record in the backlog.
func (s *Store) ClearIndex() error {
	return s.Transact(func(tx *Store) error {
		var corpora []string
		if err := tx.reader().Select("corpus").Distinct(true).From("index_entries").Column(&corpora); err != nil {
			return err
		}
		for _, corpus := range corpora {
			if err := tx.execute("DROP TABLE IF EXISTS "+corpus, nil); err != nil {
				return err
			}
		}
		return tx.execute(`DELETE FROM index_entries;
			INSERT OR IGNORE INTO index_backlog SELECT id, project FROM exchanges UNION ALL SELECT id, project FROM memories`, nil)
	})
}

func (s *Store) execute(statement string, params dbx.Params) error {
	_, err := s.writer().NewQuery(statement).Bind(params).Execute()
	return err
}
