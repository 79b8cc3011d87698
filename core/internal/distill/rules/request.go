package rules

import (
	"cmp"
	"strings"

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

// request returns what a turn asks for, unless that makes no sense by itself.
func request(t *turn) string {
	if t.isNote || t.Via == memory.ViaAnswer || t.Via == memory.ViaRejection {
		return ""
	}
	for _, s := range t.typed {
		polite := s.Has(politeRequest)
		s = withoutOpening(s, requestOpener)
		if kind, _ := classify(s); weight(s.Text) < 2 || kind == memory.Preference || kind == memory.Fact || s.Has(notARequest) ||
			s.Has(persisting) || s.Has(wrappingUp) || s.Has(confirming) || s.Has(lookingBack) {
			continue
		}
		if s.Has(trouble) && mayReport(s) {
			quoted := pastedError(t.Prompt)
			return cmp.Or(symptomIn(s, quoted), quoted)
		}
		if polite {
			s = s.Slice(0, len(strings.TrimRight(s.Text, "?？")))
		}
		return capital(clip(s.Text, longestError))
	}
	return withoutPlace(pastedError(t.Prompt))
}
