package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Embedding is the vector of a memory's text.
type Embedding struct {
	Memory memory.Memory
	Vector []byte
}

// KeepVectorsOf drops the vectors that any other model made.
func (s *Store) KeepVectorsOf(model string) error {
	return s.execute("UPDATE index_entries SET model = '', vector = NULL WHERE model > '' AND model < {:model} OR model > {:model}",
		dbx.Params{"model": model})
}

// Unembedded returns indexed memories that have no vector, the newest first.
func (s *Store) Unembedded(limit int) ([]memory.Memory, error) {
	query := s.selectMemories().InnerJoin("index_entries", dbx.NewExp("index_entries.id = memories.id")).
		Where(dbx.HashExp{"model": ""}).OrderBy("number DESC").Limit(int64(limit))
	return selectAll[memoryRow](query)
}

// CountUnembedded counts those memories.
func (s *Store) CountUnembedded() (int, error) {
	return s.count("index_entries", dbx.HashExp{"model": ""})
}

// SaveEmbeddings stores vectors, except of memories that have been rewritten meanwhile.
func (s *Store) SaveEmbeddings(model string, embeddings []Embedding) error {
	const save = "UPDATE index_entries SET model = {:model}, vector = {:vector}, revision = " + nextRevision +
		" WHERE id = {:id} AND EXISTS (SELECT 1 FROM memories WHERE memories.id = {:id} AND title = {:title} AND body = {:body})"
	return s.Transact(func(tx *Store) error {
		for _, e := range embeddings {
			m := e.Memory
			if err := tx.execute(save, dbx.Params{"model": model, "vector": e.Vector, "id": m.ID, "title": m.Title, "body": m.Body}); err != nil {
				return err
			}
		}
		return nil
	})
}
