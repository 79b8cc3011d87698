package store

// DeleteExchanges removes exchanges from the conversation. Unlike erased ones,
// they may be stored again.
func (s *Store) DeleteExchanges(ids []string) error {
	return s.Transact(func(tx *Store) error { return tx.delete("exchanges", in("id", ids)) })
}
