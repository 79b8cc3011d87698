package memory

import "time"

// Repeat is a wish that the user stated, or a failure that the agent met, in several sessions.
type Repeat struct {
	Memory
	Occurrences   []Occurrence // one for each session, the oldest first
	SessionsSince int          // of its project, which started after its last occurrence
	Trend         Trend
}

// Occurrence is the first time that something came up in a session.
type Occurrence struct {
	Session  string
	Time     time.Time
	Injected bool // the session had been given the memory before
}

// Trend says whether a repeat goes on.
type Trend int

// The trends, the most urgent first.
const (
	TrendDespiteInjection Trend = iota // it last came up in a session that had been given the memory
	TrendRecent                        // too few sessions have followed to say that it has stopped
	TrendStopped
)
