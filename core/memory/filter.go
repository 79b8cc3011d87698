package memory

import (
	"cmp"
	"time"
)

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
	Said       Period    `json:"said,omitzero"`   // in which it was made, or one of its sources was said
	Limit      int       `json:"limit,omitempty"`
	Offset     int       `json:"offset,omitempty"`
}

// Validate returns an Invalid error for a filter that nothing could match.
func (f Filter) Validate() error {
	if f.Limit < 0 || f.Offset < 0 {
		return Errorf(Invalid, "A limit or an offset cannot be negative.")
	}
	return cmp.Or(cmp.Or(f.Kind, Note).validate(), cmp.Or(f.State, Active).validate(), f.Said.Validate())
}

// InjectionFilter narrows the injection log. A zero field matches everything.
type InjectionFilter struct {
	Project string  `json:"project,omitempty"`
	Session string  `json:"session,omitempty"`
	Memory  string  `json:"memory,omitempty"` // the whole id of a memory that was given
	Trigger Trigger `json:"trigger,omitempty"`
	Limit   int     `json:"limit,omitempty"`
}

// Query is a search among the memories that its filter matches.
type Query struct {
	Filter
	Text string `json:"text"`
}
