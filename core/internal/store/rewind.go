package store

// DeleteExchanges removes exchanges from the conversation. Unlike erased ones,
// they may be stored again.
func (s *Store) DeleteExchanges(ids []string) error { return s.delete("exchanges", in("id", ids)) }
