package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

const longestStatement = 450 // bytes

// statement is a decision, a preference or a fact in the user's own words.
type statement struct {
	kind      memory.Kind
	sentences []phrase.Phrase
	used      int // how many of the prompt's sentences it takes up
}

// statementsIn returns the statements of some kinds in a turn's prompt.
func statementsIn(t *turn, kinds ...memory.Kind) []distill.Candidate {
	var found []distill.Candidate
	for i := 0; i < len(t.typed); i++ {
		if s, ok := statementAt(t.typed, i); ok && slices.Contains(kinds, s.kind) {
			found = append(found, s.candidate(t, i))
			i += s.used - 1
		}
	}
	return found
}

func (s statement) candidate(t *turn, n int) distill.Candidate {
	body := capital(fit(s.sentences, longestStatement))
	claim := s.sentences[0]
	if start, _, found := claim.Find(reason); found && weight(claim.Slice(0, start).Text) >= 1 {
		claim = claim.Slice(0, start)
	}
	c := candidate(s.kind, n, capital(claim.Text), body, t)
	c.Files, c.Stated = filesIn(body), true
	return c
}

// statementAt returns the statement that a sentence makes, with what the
// sentences around it add.
func statementAt(sentences []phrase.Phrase, i int) (statement, bool) {
	kind, at := classify(sentences[i])
	if kind == "" {
		return statement{}, false
	}
	claim, whole := claimAround(sentences[i], at, kind)
	s := statement{kind: kind, sentences: []phrase.Phrase{claim}, used: 1}
	for _, next := range sentences[i+1:] {
		if !whole || !s.continuesWith(next) {
			break
		}
		next, whole = claimAround(next, 0, memory.Fact)
		s.sentences, s.used = append(s.sentences, next), s.used+1
	}
	if needsContext := claim.Has(pointingBack) || weight(join(s.sentences)) < 1; needsContext {
		if i == 0 || isQuestion(sentences[i-1]) || weight(sentences[i-1].Text) < 2 {
			return s, weight(claim.Text) >= 3
		}
		s.sentences = slices.Insert(s.sentences, 0, sentences[i-1].WithoutLeadIn())
	}
	return s, true
}

func (s statement) continuesWith(next phrase.Phrase) bool {
	if isQuestion(next) || next.Has(oneOff) {
		return false
	}
	if endsInColon(s.sentences[0].Text) {
		return true
	}
	if kind, _ := classify(next); kind != "" && !next.Has(elaborating) || s.used > 2 {
		return false
	}
	if start, _, found := next.Find(order); found && start < len(next.Text)/2 || next.Has(taskVerb) {
		return false
	}
	explained := slices.ContainsFunc(s.sentences, func(p phrase.Phrase) bool { return p.Has(reason) })
	return next.Has(elaborating) || s.kind != memory.Fact && s.used == 1 && !explained && weight(next.Text) >= 2
}

// claimAround returns a sentence without the chatter before the clause at an
// offset and the order or question after it, and whether its end was kept.
func claimAround(s phrase.Phrase, at int, kind memory.Kind) (claim phrase.Phrase, whole bool) {
	start := 0
	for _, clause := range s.Clauses() {
		isOrder := clause.Has(order) || kind != memory.Preference && (clause.Has(firstStep) || clause.Has(taskVerb))
		if clause.End <= at && (isOrder || isQuestion(clause.Phrase) || clause.Has(chatter) || clause.Has(confirming)) {
			start = clause.End
		}
		if clause.Start > at && (isOrder || isQuestion(clause.Phrase)) {
			if before := s.Slice(start, clause.Start); weight(before.WithoutLeadIn().Text) >= 1 && (kind != memory.Preference || !before.Has(condition)) {
				return before.WithoutLeadIn(), false
			}
		}
	}
	claim = s.From(start).WithoutLeadIn()
	if endsInColon(s.Text) {
		claim = phrase.Of(claim.Text + s.Text[len(strings.TrimRight(s.Text, ":：")):])
	}
	return claim, true
}

// clauseAt returns the clause that holds an offset.
func clauseAt(s phrase.Phrase, at int) phrase.Phrase {
	for _, clause := range s.Clauses() {
		if at < clause.End {
			return clause.Phrase
		}
	}
	return s
}

// Corrections returns the corrections in an exchange that are not said to last.
// One is a preference only if the user makes it in a second session too.
func Corrections(e memory.Exchange) []distill.Candidate {
	t := turnsOf([]memory.Exchange{e})[0]
	if t.isNote || t.Via == memory.ViaAnswer {
		return nil
	}
	var found []distill.Candidate
	for i, s := range t.typed {
		at, _, corrects := s.Find(correcting)
		if kind, _ := classify(s); !corrects || kind != "" || !asserted(s, at) || s.Has(oneOff) || s.Has(hearsay) {
			continue
		}
		claim, _ := claimAround(s, at, memory.Preference)
		if weight(claim.Text) >= 1 && !claim.Has(pointingBack) && !claim.Has(dismissing) {
			found = append(found, statement{kind: memory.Preference, sentences: []phrase.Phrase{claim}}.candidate(t, i))
		}
	}
	return found
}
