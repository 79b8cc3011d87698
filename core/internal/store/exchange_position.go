package store

// ExchangePosition is where an exchange stands in its session's transcript.
type ExchangePosition struct {
	Session string
	Order   int64 // rises through the transcript, even where its times go back
}

// LastPosition returns the position of the last of the exchanges, in the latest
// session that has any. It is zero if none is stored.
func (s *Store) LastPosition(exchanges []string) (ExchangePosition, error) {
	var latest []ExchangePosition
	err := s.reader().Select("session", "max(rowid) AS order").From("exchanges").Where(in("id", exchanges)).
		GroupBy("session").OrderBy("max(created) DESC").Limit(1).All(&latest)
	if err != nil || len(latest) == 0 {
		return ExchangePosition{}, err
	}
	return latest[0], nil
}
