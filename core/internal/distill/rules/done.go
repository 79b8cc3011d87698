package rules

import (
	"fmt"
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// doneIn tells what the steps achieved, the latest most fully. A closing summary
// speaks for the steps before it.
func doneIn(steps []*turn, main *turn, labels labels) string {
	var leads []phrase.Phrase
	room := longestDone
	for i, t := range slices.Backward(steps) {
		closing := t.userSays(wrappingUp) || len(nextIn(t)) > 0 && slices.ContainsFunc(t.answer(), func(p point) bool { return p.role == ofDone })
		done := achievements(t)
		if t.debugs() && !closing {
			done = t.hunt.outcome(t == main, labels)
		}
		if len(done) == 0 {
			done = doneByUser(t)
		}
		if len(done) == 0 || overlaps(done[0].Text, join(leads)) {
			continue
		}
		size := longestDone / 2
		switch {
		case len(leads) == 0 && (closing || i == 0):
			size = longestDone
		case len(leads) > 0 && !closing:
			done = done[:1]
		}
		lead := fit(done, size)
		if room -= len(lead); room < 0 && len(leads) > 0 {
			break
		}
		if leads = slices.Insert(leads, 0, phrase.Of(lead)); closing {
			break
		}
	}
	return join(leads)
}

// doneByUser returns what the user, in signing off, says has been done.
func doneByUser(t *turn) []phrase.Phrase {
	var done []phrase.Phrase
	for _, s := range t.typed {
		if start, _, found := s.Find(plan); found {
			s = s.Slice(0, clauseStart(s, start))
		}
		if s.Has(didWork) && !isQuestion(s) && len(plansOf(t)) > 0 {
			done = append(done, s.WithoutLeadIn())
		}
	}
	return done
}

// outcome says that a problem was solved and how, or only how if a title names it.
func (h *hunt) outcome(titled bool, labels labels) []phrase.Phrase {
	if !h.solved() {
		return nil
	}
	how := ""
	if n := len(h.attempts); n > 0 && !h.failed {
		how = firstSentence(h.attempts[n-1].fix)
	}
	if titled && how != "" {
		return phrases(how)
	}
	return append(phrases(h.headline(labels)), phrases(how)...)
}

func (h *hunt) headline(labels labels) string {
	const longest = 75
	problem := h.title()
	if weight(h.symptom) >= 4 && len(h.symptom) <= longest {
		problem = h.symptom
	}
	return fmt.Sprintf(labels.fixed, clip(titleOf(problem), longest))
}

// achievements returns the sentences of an answer that say what was done.
func achievements(t *turn) []phrase.Phrase {
	var lead, listed, acts []phrase.Phrase
	for _, p := range t.answer() {
		if !p.says() || p.role == ofNext || p.role == ofCause || p.Has(nextStep) && !p.Has(didChange) && !p.Has(didWork) || p.Has(bareSuccess) {
			continue
		}
		s := p.WithoutLeadIn()
		if start, _, found := s.Find(nextStep); found && start > 0 {
			s = s.Slice(0, clauseStart(s, start))
		}
		switch {
		case weight(s.Text) < 1:
		case p.role == ofDone || p.role == ofFix:
			listed = append(listed, s)
		case s.Has(didChange) || s.Has(didWork) || len(acts) > 0 && (s.Has(passing) || p.item):
			acts = append(acts, s)
		case len(t.Files) > 0 && (!s.Has(passing) || weight(s.Text) >= 4):
			lead = append(lead, s)
		}
	}
	if len(listed) > 0 && len(acts) > 0 && strings.Index(t.Answer, acts[0].Text) < strings.Index(t.Answer, listed[0].Text) {
		return append(acts[:1], listed...)
	}
	for _, found := range [][]phrase.Phrase{listed, acts, lead} {
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func clauseStart(s phrase.Phrase, at int) int {
	for _, clause := range s.Clauses() {
		if at < clause.End {
			return clause.Start
		}
	}
	return 0
}
