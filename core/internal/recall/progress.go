package recall

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// WithoutRetracted returns a progress note without the sentences that say what one of
// the retracted texts says. It reports false if nothing is left.
func WithoutRetracted(note memory.Memory, retracted []string) (memory.Memory, bool) {
	if len(retracted) == 0 {
		return note, true
	}
	var claims []phrase.Terms
	for _, text := range retracted {
		claims = append(claims, phrase.TermsOf(text))
		for _, s := range phrase.Sentences(text) {
			claims = append(claims, phrase.TermsOf(s.Text))
		}
	}
	repeats := func(s phrase.Phrase) bool {
		const minShare, minWeight = 0.6, 2
		if _, unlabelled, found := s.CutLabel(); found {
			s = unlabelled
		}
		terms := phrase.TermsOf(s.Text)
		return slices.ContainsFunc(claims, func(claim phrase.Terms) bool {
			return min(terms.Weight(), claim.Weight()) >= minWeight && max(terms.Within(claim), claim.Within(terms)) >= minShare
		})
	}
	var lines []string
	for line := range strings.Lines(note.Body) {
		sentences := phrase.Sentences(line)
		if slices.ContainsFunc(sentences, repeats) {
			line = phrase.Join(slices.DeleteFunc(sentences, repeats))
		}
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	note.Body = strings.Join(lines, "\n")
	if repeats(phrase.Of(note.Title)) {
		note.Title = memory.TitleOf(note.Body)
	}
	return note, note.Body != ""
}
