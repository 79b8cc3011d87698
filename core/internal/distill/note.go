package distill

import (
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Note reports whether a redacted prompt asks for something to be remembered, and
// returns that as a memory written by the user. Its id depends on the session and
// the note alone, so that the prompt's hook and the later read of the transcript
// arrive at the same memory.
func Note(session, prompt string) (Candidate, bool) {
	const maxInspectedBytes = 1800
	note := phrase.NoteIn(prompt)
	opening := clip.Head(note, maxInspectedBytes)
	unredacted := strings.NewReplacer(redact.PrivateMark, "", redact.SecretMark, "").Replace(opening)
	if phrase.TermsOf(unredacted).Weight() < 1 {
		return Candidate{}, false
	}
	m := memory.Memory{
		ID: ID(session, note), Kind: memory.Note, Title: memory.TitleOf(opening), Body: note, Files: phrase.Files(opening),
		Origin: memory.ByUser, State: memory.Active, Reviewed: true,
	}
	if sentences := phrase.Sentences(opening); len(sentences) > 0 && sentences[0].IsLasting() {
		m.Kind = memory.Preference
	}
	return Candidate{Memory: m, Stated: true}, true
}
