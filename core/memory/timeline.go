package memory

import "time"

// SessionSummary is a session with what came of it.
type SessionSummary struct {
	Session
	ProjectName    string
	Memories       []Memory // distilled from it, in any state
	Exchanges      int
	InjectedTokens int
}

// Timeline is what happened in a session.
type Timeline struct {
	SessionSummary
	Steps []Step            // the oldest first
	Given map[string]Memory // what its injections held, by id, unless erased since

	Versions map[string]Memory // the same as they read then, by Injected.Version, unless no longer kept
	Ratings  []Feedback        // of those memories

	Distillation *Distillation // nil unless a model is set up to write memories
}

// Step is an exchange, an injection, or an exchange with what its prompt was given.
type Step struct {
	Time      time.Time
	Exchange  *Exchange
	Injection *Injection
}

// Day is what happened on one local day.
type Day struct {
	Date           time.Time
	Memories       int // created
	InjectedTokens int
}

// Overview is the state of one project, or of all.
type Overview struct {
	Counts
	Days     []Day // the oldest first
	Projects []ProjectSummary
	Latest   []SessionSummary

	Distiller Distiller
}
