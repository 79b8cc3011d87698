package rules

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// maxStatementBytes is the size past which a sentence describes a task and states no rule.
const maxStatementBytes = 400

// statementsIn returns the sentences that the user worded as a lasting wish, a
// decision, or a fact about the project.
func statementsIn(t *turn) []distill.Candidate {
	var found []distill.Candidate
	for i, s := range t.typed {
		statement := beforeTask(s.WithoutLeadIn())
		kind := kindOf(statement, s)
		if kind == "" || len(statement.Text) > maxStatementBytes {
			continue
		}
		text := phrase.Join(withContext(t.typed, i, statement))
		if phrase.KeywordsOf(text).IsRoutine() {
			continue
		}
		c := t.candidate(statement.Text, kind, text)
		if start, _, found := statement.Find(givesReason); found && start > 0 {
			c.Title = memory.TitleOf(statement.Slice(0, start).Text)
		}
		c.Stated = true
		found = append(found, c)
	}
	return found
}

// kindOf returns the kind of memory that a statement is, or nothing. The whole
// sentence still has its lead-in, which may be the cue.
func kindOf(statement, whole phrase.Phrase) memory.Kind {
	switch {
	case statement.IsLasting():
		return memory.Preference
	case statement.IsQuestion() || statement.IsDoubtful() || statement.IsTemporary() || statement.Has(asksForWork) || statement.Has(lookalike):
		return ""
	case statement.Has(decides) && namesSomething(statement) && (!statement.Has(reportsTrouble) || statement.Has(givesReason)):
		return memory.Decision
	case whole.Has(describesProject) && !whole.IsQuestion() && !statement.Has(reportsTrouble):
		return memory.Fact
	}
	return ""
}

// namesSomething tells a choice between things from "let's go with option 2".
func namesSomething(s phrase.Phrase) bool {
	const minWeight = 1.5
	_, end, _ := s.Find(decides)
	chosen := s.From(end).Clauses()
	return phrase.KeywordsOf(s.Text).Weight() >= minWeight && (len(chosen) == 0 || !chosen[0].Has(pointsBack) || len(phrase.Names(s.Text)) > 0)
}

// beforeTask returns a sentence without the request for work that may end it.
func beforeTask(s phrase.Phrase) phrase.Phrase {
	for i, clause := range s.Clauses() {
		before := s.Slice(0, clause.Start)
		if i > 0 && clause.Has(asksForWork) && len(phrase.Names(before.Text)) > 0 {
			return before
		}
	}
	return s
}

// withContext adds to the statement in typed[i] the sentences that it needs: the
// one that it points back at, the list that it opens, or its reason.
func withContext(typed []phrase.Phrase, i int, statement phrase.Phrase) []phrase.Phrase {
	const minOwnWords = 2
	sentences := []phrase.Phrase{statement}
	switch rest := typed[i+1:]; {
	case opensList(typed[i].Text):
		return append(sentences, rest[:min(len(rest), 8)]...)
	case i > 0 && statement.Has(pointsBack) && phrase.TermsOf(statement.Text).Weight() < minOwnWords:
		return slices.Insert(sentences, 0, typed[i-1])
	case len(rest) > 0 && (rest[0].Has(givesReason) || rest[0].Has(describes)) && !rest[0].IsQuestion() && !rest[0].Has(asksForWork):
		return append(sentences, rest[0])
	}
	return sentences
}
