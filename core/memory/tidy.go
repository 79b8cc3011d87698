package memory

import (
	"time"

	"jiyi/internal/i18n"
)

// Reason says why a memory was taken out of use, or why that is proposed.
type Reason string

// The reasons for retiring a memory. The first three concern another memory too.
const (
	Duplicate     Reason = "duplicate"
	Replaced      Reason = "replaced"
	Contradiction Reason = "contradiction"
	OldProgress   Reason = "old_progress"
	FilesGone     Reason = "files_gone"
	Unused        Reason = "unused"
)

// Label is the reason's name for people.
func (r Reason) Label(lang i18n.Lang) string {
	return map[Reason]string{
		Duplicate:     lang.T("Duplicate"),
		Replaced:      lang.T("Replaced"),
		Contradiction: lang.T("Contradiction"),
		OldProgress:   lang.T("Old progress"),
		FilesGone:     lang.T("Its files are gone"),
		Unused:        lang.T("Long unused"),
	}[r]
}

// TidyCause says what set off a round of tidying.
type TidyCause string

// The occasions for tidying.
const (
	OnRequest   TidyCause = "request"
	OnIdle      TidyCause = "idle"
	OnNewMemory TidyCause = "new_memory"
	OnReview    TidyCause = "review" // the user accepted a proposal
	OnMerge     TidyCause = "merge"  // two projects were merged
)

// Label is the occasion's name for people.
func (o TidyCause) Label(lang i18n.Lang) string {
	return map[TidyCause]string{
		OnRequest:   lang.T("By hand"),
		OnIdle:      lang.T("When idle"),
		OnMerge:     lang.T("After a merge"),
		OnNewMemory: lang.T("On a new memory"),
		OnReview:    lang.T("Your decision"),
	}[o]
}

// TidyRun is one entry in the log of tidying, and what an undo takes back.
type TidyRun struct {
	ID       string       `json:"id"`
	Project  string       `json:"project"`
	Occasion TidyCause    `json:"occasion"`
	Changes  []Retirement `json:"changes"`
	Proposed int          `json:"proposed"` // new proposals
	Created  time.Time    `json:"created"`
	Undone   time.Time    `json:"undone,omitzero"`

	// In the result of an undo: how many of the run's proposals it withdrew, and
	// whether the proposal that the run answered is open again.
	Withdrawn int  `json:"withdrawn,omitempty"`
	Reopened  bool `json:"reopened,omitempty"`

	// Problem says why the model that is set up did not help. It is not kept in the log.
	Problem string `json:"problem,omitempty"`
}

// Summary is the run's outcome in sentences for people.
func (r TidyRun) Summary(lang i18n.Lang) string {
	if len(r.Changes)+r.Proposed == 0 {
		return lang.T("Nothing new to tidy.")
	}
	if !r.Undone.IsZero() {
		return lang.T("Retired: %d. New proposals: %d. Since undone.", len(r.Changes), r.Proposed)
	}
	return lang.T("Retired: %d. New proposals: %d.", len(r.Changes), r.Proposed)
}

// CanUndo reports whether the run did anything that has not been undone.
func (r TidyRun) CanUndo() bool { return len(r.Changes)+r.Proposed > 0 && r.Undone.IsZero() }

// UndoSummary describes the result of an undo in sentences for people.
func (r TidyRun) UndoSummary(lang i18n.Lang) string {
	text := lang.N(len(r.Changes), "Brought back %d memory.", "Brought back %d memories.")
	switch {
	case r.Reopened:
		text += " " + lang.T("The proposal is open again.")
	case r.Withdrawn > 0:
		text += " " + lang.N(r.Withdrawn, "Withdrew %d proposal; a later run may make it again.", "Withdrew %d proposals; a later run may make them again.")
	}
	return text
}

// Retirement is one memory taken out of use. Only its ids are stored: the titles
// are looked up, and are empty once a memory is erased.
type Retirement struct {
	Reason     Reason `json:"reason"`
	Memory     string `json:"memory"`
	Title      string `json:"title,omitempty"`
	Other      string `json:"other,omitempty"` // the memory that took its place
	OtherTitle string `json:"other_title,omitempty"`
}

// Proposal is a doubtful retirement, which waits for the user.
type Proposal struct {
	ID      string    `json:"id"`
	Reason  Reason    `json:"reason"`
	Memory  Memory    `json:"memory"`          // the one to retire
	Other   *Memory   `json:"other,omitempty"` // the one to keep in its place
	Created time.Time `json:"created"`

	// HeldBack says that Memory is not injected until the proposal is answered.
	HeldBack bool `json:"held_back,omitempty"`
}

// Choice is the user's answer to a proposal.
type Choice string

// The answers to a proposal.
const (
	Accept  Choice = "accept"
	Reverse Choice = "reverse" // retire the other memory instead
	Dismiss Choice = "dismiss" // change nothing, and never propose it again
)
