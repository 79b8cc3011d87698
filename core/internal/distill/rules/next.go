package rules

import (
	"slices"

	"jiyi/core/internal/phrase"
)

// plansOf returns what the user says will be done in a later session.
func plansOf(t *turn) []phrase.Phrase {
	var plans []phrase.Phrase
	for _, s := range t.typed {
		if start, _, found := s.Find(plan); found && !isQuestion(s) {
			for _, clause := range s.Clauses() {
				if clause.End > start && weight(s.From(clause.Start).Text) >= 2.5 && !s.From(clause.Start).Has(barePlan) {
					plans = append(plans, s.From(clause.Start).WithoutLeadIn())
					break
				}
			}
		}
	}
	return plans
}

// nextIn returns the next steps that an answer names.
func nextIn(t *turn) []phrase.Phrase {
	var next []phrase.Phrase
	for _, p := range t.answer() {
		start, _, found := p.Find(nextStep)
		switch {
		case p.intro || p.asks() || p.Has(courtesy) && !p.item || p.Has(nothingLeft):
		case p.role == ofNext:
			next = append(next, p.Phrase)
		case found && p.role != ofCause:
			if s := withoutOpening(p.From(clauseStart(p.Phrase, start)), nextOpening); weight(s.Text) >= 2 {
				next = append(next, s)
			}
		}
	}
	return next
}

// nextAfter returns what is still to do: the latest plan, less what was done since.
func nextAfter(steps, turns []*turn) []phrase.Phrase {
	var next []phrase.Phrase
	add := func(s phrase.Phrase) {
		if !overlaps(s.Text, join(next)) {
			next = append(next, s)
		}
	}
	since := ""
	for _, t := range slices.Backward(steps) {
		for _, s := range slices.Concat(plansOf(t), nextIn(t)) {
			if phrase.TermsOf(s.Text).Within(phrase.TermsOf(since)) < 0.5 {
				add(s)
			}
		}
		if len(next) > 0 || len(t.Files) > 0 && weight(t.words()) < 2 { // "go on" may have meant all of it
			break
		}
		since += t.words() + "\n" + t.Answer + "\n"
	}
	for _, task := range turns[len(turns)-1].Tasks {
		add(phrase.Of(task.Text))
	}
	return next
}
