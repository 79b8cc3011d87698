package store

import (
	"github.com/pocketbase/dbx"

	"jiyi/core/memory"
)

// Erased reports whether a memory or an exchange with that id was erased for good.
func (s *Store) Erased(id string) (bool, error) {
	n, err := s.count("tombstones", dbx.HashExp{"id": id})
	return n > 0, err
}

func (s *Store) refuseErased(id string) error {
	erased, err := s.Erased(id)
	if erased {
		return memory.Errorf(memory.Conflict, "%s was erased for good, and is not stored again.", id)
	}
	return err
}

func (s *Store) addTombstones(ids []string) error {
	for _, id := range ids {
		insert := s.writer().NewQuery("INSERT OR IGNORE INTO tombstones (id, created) VALUES ({:id}, {:now})")
		if _, err := insert.Bind(dbx.Params{"id": id, "now": date(s.Now())}).Execute(); err != nil {
			return err
		}
	}
	return nil
}
