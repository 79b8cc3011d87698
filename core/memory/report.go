package memory

import (
	"time"

	"jiyi/internal/i18n"
)

// Detail is a memory with its evidence and its history.
type Detail struct {
	Memory
	Agent      Agent       `json:"agent,omitempty"` // of the session that it came from
	Exchanges  []Exchange  `json:"exchanges"`       // those it came from
	Versions   []Version   `json:"versions"`        // the latest first
	Replaced   []Memory    `json:"replaced"`        // the latest that it superseded
	Injections []Injection `json:"injections"`      // the latest times it was given
	Ratings    []Feedback  `json:"ratings,omitempty"`
}

// Recap is where work stopped in one session.
type Recap struct {
	Session
	Progress *Memory `json:"progress,omitempty"`
}

// Status is what a status bar shows of a project and a session.
type Status struct {
	Memories     int  `json:"memories"` // active ones
	Given        int  `json:"given"`    // to the session
	Tokens       int  `json:"tokens"`   // that those cost
	CaptureOff   bool `json:"capture_off"`
	CaptureStuck bool `json:"capture_stuck"` // it has failed for a day
}

// Counts are the size of one project, or of all.
type Counts struct {
	Memories       int           `json:"memories"` // active ones
	ByKind         map[Kind]int  `json:"by_kind"`  // of the active ones
	ByState        map[State]int `json:"by_state"`
	Sessions       int           `json:"sessions"`
	Exchanges      int           `json:"exchanges"`
	Injections     int           `json:"injections"` // that gave something
	InjectedTokens int           `json:"injected_tokens"`
	Usage          Usage         `json:"model_usage"`
}

// Stats describe a project and the store around it.
type Stats struct {
	ProjectName string      `json:"project_name"`
	Project     Counts      `json:"project"`
	All         Counts      `json:"all"`
	Projects    int         `json:"projects"`
	StorePath   string      `json:"store_path"`
	StoreBytes  int64       `json:"store_bytes"`
	Model       ModelStatus `json:"embeddings"`
	Distiller   Distiller   `json:"distiller"`
	LastCapture time.Time   `json:"last_capture,omitzero"`
}

// ModelStatus says whether search has vectors, or works on keywords alone.
type ModelStatus struct {
	Model   string `json:"model"`
	Ready   bool   `json:"ready"`
	Backend string `json:"backend,omitempty"`
	Problem string `json:"problem,omitempty"` // why the model is not in use, or is slow, with the remedy
	Waiting int    `json:"waiting"`           // memories without a vector yet
}

// Summary says in a few words how search works at present.
func (s ModelStatus) Summary(lang i18n.Lang) string {
	switch {
	case !s.Ready:
		return lang.T("keywords only (model: %s)", s.Model)
	case s.Waiting > 0:
		return lang.T("keywords and meaning (%s on %s), with %d still to embed", s.Model, s.Backend, s.Waiting)
	}
	return lang.T("keywords and meaning (%s on %s)", s.Model, s.Backend)
}

// FlushReport says how the queued work went.
type FlushReport struct {
	Capture CaptureReport `json:"capture"`
	Distill Distilled     `json:"distill"`
	Model   ModelStatus   `json:"embeddings"`
}
