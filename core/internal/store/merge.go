package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// SaveMerge records that the user merged a memory, with others, into a new one.
func (s *Store) SaveMerge(part, result string) error {
	_, err := s.writer().Insert("merges", dbx.Params{"id": part + "/" + result, "part": part, "result": result}).Execute()
	return err
}

// MergeParts returns the memories that were merged into one, and that it still supersedes.
func (s *Store) MergeParts(result string) ([]memory.Memory, error) {
	parts := dbx.NewExp("id IN (SELECT part FROM merges WHERE result = {:id}) AND superseded_by = {:id}", dbx.Params{"id": result})
	return selectAll[memoryRow](s.selectMemories().Where(parts))
}

// MergeResults returns the memories that one was merged into.
func (s *Store) MergeResults(part string) ([]memory.Memory, error) {
	results := dbx.NewExp("id IN (SELECT result FROM merges WHERE part = {:id})", dbx.Params{"id": part})
	return selectAll[memoryRow](s.selectMemories().Where(results))
}

// DeleteMergeResult deletes the memory that a merge made, here and at the next sync
// elsewhere. Unlike Erase, it lets extractors go on using that memory's sources.
func (s *Store) DeleteMergeResult(id string) error {
	return s.Transact(func(tx *Store) error { return tx.deleteMemories([]string{id}) })
}

// Linked returns the memories that m supersedes, the one that supersedes it, and the
// versions of it that a sync has set aside or that it was set aside from.
func (s *Store) Linked(m memory.Memory) ([]memory.Memory, error) {
	superseded := dbx.NewExp("id IN (SELECT id FROM memories WHERE state = 'superseded' AND superseded_by = {:id})", dbx.Params{"id": m.ID})
	setAside := dbx.NewExp("conflicts_with != '' AND conflicts_with = {:id}", dbx.Params{"id": m.ID})
	return selectAll[memoryRow](s.selectMemories().Where(dbx.Or(superseded, setAside, in("id", []string{m.SupersededBy, m.ConflictsWith}))))
}
