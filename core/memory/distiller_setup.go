package memory

// DistillerSetup is a change to what writes memories.
type DistillerSetup struct {
	Settings  map[string]string // the keys of the config file that change
	Key       string            // a new API key; if empty, the saved one stays
	RemoveKey bool              // the saved key is not to be used any more
}

// ChangesKey reports whether the saved key is replaced or removed.
func (s DistillerSetup) ChangesKey() bool { return s.Key != "" || s.RemoveKey }

// Backfill is the model's work on the stored sessions that it has not seen.
type Backfill struct {
	Estimate Estimate // of the sessions that are left, while none is waiting

	// Of the sessions that were last sent to the model together.
	Total, Waiting, Failed int
	Problem                string // the cause and remedy of one of the failures
}

// Done is the number of sessions that the model has finished.
func (b Backfill) Done() int { return b.Total - b.Waiting - b.Failed }
