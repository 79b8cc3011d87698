package rules

import (
	"cmp"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

func firstRequest(turns []*turn) string {
	for _, t := range turns {
		if asked := request(t); asked != "" {
			return asked
		}
	}
	return ""
}

// request returns what a turn asks for or about, unless that makes no sense by itself.
func request(t *turn) string {
	return cmp.Or(task(t), firstWanted(t, func(phrase.Phrase) bool { return true }))
}

// task returns the work that a turn asks for: an order, a problem, or else a
// short remark.
func task(t *turn) string {
	const longestRemark = 80
	return cmp.Or(
		firstWanted(t, func(s phrase.Phrase) bool {
			return s.Has(order) || withoutOpening(s, requestOpener).Has(taskVerb) || s.Has(plainTrouble) && mayReport(s)
		}),
		withoutPlace(pastedError(t.Prompt)),
		firstWanted(t, func(s phrase.Phrase) bool {
			return s == t.typed[0] && !isQuestion(s) && !s.Has(plan) && len(s.Text) <= longestRemark
		}),
	)
}

func firstWanted(t *turn, wanted func(phrase.Phrase) bool) string {
	if t.isNote || t.Via == memory.ViaAnswer || t.Via == memory.ViaRejection {
		return ""
	}
	for _, whole := range t.typed {
		s := withoutOpening(whole, requestOpener)
		if kind, _ := classify(s); weight(s.Text) < 2 || kind == memory.Preference || kind == memory.Fact || !wanted(whole) ||
			s.Has(notARequest) || s.Has(persisting) || s.Has(wrappingUp) || s.Has(confirming) || s.Has(lookingBack) {
			continue
		}
		if s.Has(trouble) && mayReport(s) {
			quoted := pastedError(t.Prompt)
			return cmp.Or(symptomIn(s, quoted), quoted)
		}
		if whole.Has(politeRequest) {
			s = s.Slice(0, len(strings.TrimRight(s.Text, "?？")))
		}
		return capital(clip(s.Text, longestError))
	}
	return ""
}
