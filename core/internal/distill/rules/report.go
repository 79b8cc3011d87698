package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// report is how a problem came to light.
type report struct {
	symptom string // in the user's words
	error   string
	implied bool // it takes a fix to show that this was a problem
}

// reportIn returns the problem that a turn's prompt reports, if any. There are too
// many ways to say that something is wrong, so a remark also counts as one when
// the answer gives a cause for it.
func reportIn(t *turn) report {
	if t.isNote || t.Via == memory.ViaAnswer {
		return report{}
	}
	r := report{error: pastedError(t.Prompt)}
	first := func(is func(phrase.Phrase) bool) int {
		return slices.IndexFunc(t.typed, func(s phrase.Phrase) bool { return is(s.WithoutLeadIn()) && mayReport(s) })
	}
	i := first(func(s phrase.Phrase) bool { return s.Has(plainTrouble) })
	r.implied = i < 0 && r.error == ""
	if i < 0 {
		i = first(func(s phrase.Phrase) bool { return s.Has(trouble) })
	}
	if i < 0 && r.implied && givesCause(t) {
		i = first(func(s phrase.Phrase) bool {
			return weight(s.Text) >= 2 && !clauseAt(s, 0).Has(taskVerb) && (!isQuestion(s) || s.Has(debugging))
		})
	}
	if i < 0 && r.error == "" && len(t.Errors) == 0 {
		return reportByAssistant(t)
	}
	if i < 0 {
		return report{error: r.error}
	}
	symptom := t.typed[i]
	if weight(symptom.Text) < 3 && i > 0 && mayReport(t.typed[i-1]) {
		symptom = phrase.Of(join(t.typed[i-1 : i+1]))
	}
	if _, below, found := strings.Cut(t.Prompt, t.typed[i].Text+"\n"); found && r.error == "" && !phrase.IsChinese(below) {
		r.error = errorLine(below, failureMark())
	}
	r.symptom = symptomIn(symptom, r.error)
	return r
}

// reportByAssistant returns a failure that the final answer brings up and explains.
func reportByAssistant(t *turn) report {
	for _, p := range t.answer() {
		if start, _, found := p.Find(failedBecause); found && !p.Has(slip) && !p.Has(guess) && t.assistantSays(didChange) {
			return report{symptom: capital(clip(clauseAt(p.Phrase, start).Text, longestError)), implied: true}
		}
	}
	return report{}
}

// mayReport rules out a statement, a confirmation and a request for a feature.
func mayReport(s phrase.Phrase) bool {
	if kind, _ := classify(s); kind != "" || s.Has(confirming) && !s.Has(persisting) && !s.Has(sequel) {
		return false
	}
	if at, _, _ := s.Find(trouble); s.Has(notABug) || s.Slice(0, at).Has(supposing) || clauseAt(s, at).Has(ifWe) {
		return false
	}
	return !withoutOpening(s, requestOpener).Has(notTrouble) || s.Has(debugging)
}

func givesCause(t *turn) bool {
	first := slices.IndexFunc(t.answer(), point.says)
	switch {
	case first < 0 || t.userSays(askingHow):
		return false
	case slices.ContainsFunc(t.answer(), func(p point) bool { return certaintyOf(p) == named }):
		return true
	case len(t.Files) == 0 && !t.assistantSays(didChange):
		return t.userSays(debugging) && slices.ContainsFunc(t.answer(), point.asks) // it offers to mend it
	}
	opening := t.answer()[first]
	return t.userSays(debugging) || certaintyOf(opening) >= explained && !opening.Has(didChange) && !opening.Has(didWork)
}

// symptomIn returns a sentence without the plea for help, or the error, in it.
func symptomIn(s phrase.Phrase, quoted string) string {
	if before, _, found := strings.Cut(s.Text, quoted); found && quoted != "" {
		if weight(before) < 2 {
			return ""
		}
		s = phrase.Of(strings.TrimRight(before, " `\"“"))
	}
	if label, rest, found := s.CutLabel(); found && label.Has(quotingError) && weight(rest.Text) >= 4 {
		s = rest
	}
	at, _, _ := s.Find(trouble)
	claim, _ := claimAround(s, at, memory.Fix)
	return capital(clip(withoutOpening(claim, requestOpener).Text, longestError))
}
