package memory

import "time"

// Filter narrows a list of memories. A zero field matches everything.
type Filter struct {
	Project    string    `json:"project,omitempty"` // a Project's id
	State      State     `json:"state,omitempty"`
	Kind       Kind      `json:"kind,omitempty"`
	Origin     Origin    `json:"origin,omitempty"`
	Session    string    `json:"session,omitempty"`
	File       string    `json:"file,omitempty"` // part of a path in Files
	Pinned     bool      `json:"pinned,omitempty"`
	Unreviewed bool      `json:"unreviewed,omitempty"`
	Since      time.Time `json:"since,omitzero"`  // Updated at or after
	Before     time.Time `json:"before,omitzero"` // Updated before
	Limit      int       `json:"limit,omitempty"`
	Offset     int       `json:"offset,omitempty"`
}

// InjectionFilter narrows the injection log. A zero field matches everything.
type InjectionFilter struct {
	Project string  `json:"project,omitempty"`
	Session string  `json:"session,omitempty"`
	Memory  string  `json:"memory,omitempty"` // the whole id of a memory that was given
	Trigger Trigger `json:"trigger,omitempty"`
	Limit   int     `json:"limit,omitempty"`
}
