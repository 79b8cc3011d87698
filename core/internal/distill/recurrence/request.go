package recurrence

import (
	"slices"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

const (
	maxPromptBytes = 600 // of what was typed; a longer prompt describes one task
	maxClauseBytes = 160
	minCosine      = 0.7
)

// Request is one clause that the user typed, other than a question.
type Request struct {
	Source
	Clause   phrase.Phrase
	Sentence phrase.Phrase // that the clause is part of
	Keywords phrase.Keywords
}

// RequestsIn returns the clauses of an exchange's prompt that name a subject.
func RequestsIn(e memory.Exchange) []Request {
	typed := phrase.TypedIn(e)
	if len(phrase.Join(typed)) > maxPromptBytes || phrase.PlanIn(e.Prompt) != "" {
		return nil
	}
	var requests []Request
	for _, sentence := range phrase.Statements(typed) {
		for _, clause := range sentence.Clauses() {
			if len(clause.Text) > maxClauseBytes {
				continue
			}
			if keywords := phrase.KeywordsOf(clause.Text); len(keywords) > 1 && !keywords.IsRoutine() {
				requests = append(requests, Request{Source{e.ID, e.Session}, clause.Phrase, sentence, keywords})
			}
		}
	}
	return requests
}

// Requests returns the earlier requests that ask for the same, one for each session.
func (h History) Requests(r Request) []Request {
	var same []Request
	for _, earlier := range h.requests {
		if r.Keywords.Cosine(earlier.Keywords) < minCosine || len(r.Keywords.Shared(earlier.Keywords)) < 2 ||
			r.Clause.IsNegative() != earlier.Clause.IsNegative() {
			continue
		}
		if !slices.ContainsFunc(same, func(other Request) bool { return other.Session == earlier.Session }) {
			same = append(same, earlier)
		}
	}
	return same
}
