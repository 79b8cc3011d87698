package memory

import "time"

// Period is a span of time. A zero end leaves that side open.
type Period struct {
	From time.Time `json:"from,omitzero"` // at or after
	To   time.Time `json:"to,omitzero"`   // before
}

// IsZero reports whether the period is all of time.
func (p Period) IsZero() bool { return p.From.IsZero() && p.To.IsZero() }

// Contains reports whether a time lies in the period.
func (p Period) Contains(t time.Time) bool {
	return !t.Before(p.From) && (p.To.IsZero() || t.Before(p.To))
}

// Validate returns an Invalid error for a period that ends before it starts.
func (p Period) Validate() error {
	if !p.To.IsZero() && !p.From.Before(p.To) {
		return Errorf(Invalid, "The period ends before it starts.")
	}
	return nil
}

// WorkDay is the work of one local day.
type WorkDay struct {
	Date     time.Time     `json:"date"`               // its first moment
	Sessions []WorkSession `json:"sessions"`           // those with a prompt that day, the latest first
	Memories []Memory      `json:"memories,omitempty"` // made that day outside those sessions
}

// WorkSession is the part of a session that fell on one day.
type WorkSession struct {
	Session
	Prompts  int      `json:"prompts"`
	Progress *Memory  `json:"progress,omitempty"` // on its last day, where it stopped; it may be archived
	Memories []Memory `json:"memories,omitempty"`
}
