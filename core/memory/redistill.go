package memory

// RedistillReport says what redistilling, or undoing that, has changed. A memory
// that was rewritten counts as both retired and added.
type RedistillReport struct {
	Sessions []string `json:"sessions"` // their ids
	Retired  int      `json:"retired"`  // memories that are no longer in use
	Added    int      `json:"added"`    // memories that have come into use
	Model    bool     `json:"model"`    // a model is set up, which can now distill the sessions
}
