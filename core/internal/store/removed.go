package store

import (
	"slices"

	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// sourceTombstone is the id of the tombstone that marks an exchange as the source
// of an erased memory. The exchange itself may still be stored.
func sourceTombstone(exchange string) string { return "source:" + exchange }

// markSourcesErased leaves a tombstone for each source of memories that are about to
// be erased. Progress cites much that it does not tell, so it leaves none.
func (s *Store) markSourcesErased(memories []string) error {
	erased, err := s.MemoriesByID(memories)
	if err != nil {
		return err
	}
	var marks []string
	for _, m := range slices.DeleteFunc(erased, func(m memory.Memory) bool { return m.Kind == memory.Progress }) {
		for _, source := range m.Sources {
			marks = append(marks, sourceTombstone(source))
		}
	}
	return s.addTombstones(marks)
}

// AnySourceErased reports whether one of the exchanges, or a memory that cited it, was erased.
func (s *Store) AnySourceErased(exchanges []string) (bool, error) {
	ids := slices.Clone(exchanges)
	for _, id := range exchanges {
		ids = append(ids, sourceTombstone(id))
	}
	n, err := s.count("tombstones", in("id", ids))
	return n > 0, err
}

// ForgottenCiting is Citing for the forgotten memories alone, which an index finds.
func (s *Store) ForgottenCiting(exchanges []string) ([]memory.Memory, error) {
	return selectAll[memoryRow](s.selectMemories().Where(dbx.HashExp{"state": memory.Forgotten}).AndWhere(cites(exchanges)))
}
