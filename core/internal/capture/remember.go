package capture

import (
	"jiyi/core/internal/distill"
	"jiyi/core/internal/recall"
	"jiyi/core/internal/redact"
	"jiyi/core/memory"
)

// AsksToRemember reports, without touching the store, whether Remember would
// find a note in a prompt.
func AsksToRemember(prompt string) bool {
	_, asks := distill.Note("", recall.WithoutBlocks(prompt))
	return asks
}

// Redactor returns one that knows the values redacted in a session, as far as that
// has been read.
func (c *Capturer) Redactor(session string) (*redact.Session, error) {
	at, err := loadCheckpoint(c.store, session)
	return redact.Resume(at.Redacted), err
}

// Remember saves at once the note that a prompt asks to have remembered. The
// read of the transcript later adds its exchange to that memory. Of the session,
// which need not be stored yet, ID, Project and Attended count.
func (c *Capturer) Remember(session memory.Session, prompt string) (distill.Result, error) {
	redactor, err := c.Redactor(session.ID)
	if err != nil {
		return distill.Result{}, err
	}
	note, asks := distill.Note(session.ID, redactor.Text(recall.WithoutBlocks(prompt)))
	if !asks {
		return distill.Result{Outcome: distill.Refused}, nil
	}
	if err := note.Validate(); err != nil {
		return distill.Result{Outcome: distill.Refused}, err
	}
	results, err := distill.Save(c.store, session, []distill.Candidate{note})
	if err != nil {
		return distill.Result{}, err
	}
	return results[0], nil
}
