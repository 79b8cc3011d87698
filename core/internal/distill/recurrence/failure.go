package recurrence

import (
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// Failure is a failed call in an earlier session.
type Failure struct {
	Source
	memory.Failure
}

// Signature is the same for failures that are the same mistake: the same error,
// apart from its numbers and paths, from the same program or tool.
func Signature(f memory.Failure) string {
	caller := f.Tool
	if words := phrase.CommandWords(f.Call); f.Tool == memory.ShellTool && len(words) > 0 {
		caller = words[0]
	}
	return caller + "\x00" + phrase.ErrorPattern(f.Error)
}

// CountSessions returns the number of sessions that the failures are from.
func CountSessions(failures []Failure) int {
	sessions := map[string]bool{}
	for _, f := range failures {
		sessions[f.Session] = true
	}
	return len(sessions)
}

// Failures returns the earlier failures with the same signature, the oldest first.
func (h History) Failures(f memory.Failure) []Failure {
	if f.Error == "" {
		return nil
	}
	return h.failures[Signature(f)]
}
