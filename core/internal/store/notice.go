package store

import "github.com/pocketbase/dbx"

// Told reports whether the user has been given the notice with this name.
func (s *Store) Told(notice string) (bool, error) {
	n, err := s.count("notices", dbx.HashExp{"id": notice})
	return n > 0, err
}

// MarkTold notes that the user has been given a notice.
func (s *Store) MarkTold(notice string) error {
	_, err := s.writer().NewQuery("INSERT OR IGNORE INTO notices (id) VALUES ({:id})").Bind(dbx.Params{"id": notice}).Execute()
	return err
}
