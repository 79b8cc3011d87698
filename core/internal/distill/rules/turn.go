package rules

import (
	"slices"
	"strings"
	"sync"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// turn is an exchange, taken apart.
type turn struct {
	memory.Exchange
	index  int
	hunt   *hunt           // that it is part of, if any
	typed  []phrase.Phrase // the sentences that are the user's own
	isNote bool            // the prompt asks for something to be remembered
	answer func() []point
}

func turnsOf(exchanges []memory.Exchange) []*turn {
	turns := make([]*turn, len(exchanges))
	for i, e := range exchanges {
		_, isNote := Remember(e.Session, e.Prompt)
		turns[i] = &turn{
			isNote:   isNote,
			Exchange: e,
			index:    i,
			typed:    typedIn(e),
			answer:   sync.OnceValue(func() []point { return pointsIn(e.Answer) }),
		}
	}
	return turns
}

func (t *turn) userSays(cues phrase.Cues) bool {
	return slices.ContainsFunc(t.typed, func(s phrase.Phrase) bool { return s.Has(cues) })
}

func (t *turn) assistantSays(cues phrase.Cues) bool {
	return slices.ContainsFunc(t.answer(), func(p point) bool { return p.Has(cues) })
}

// words returns all that the user typed.
func (t *turn) words() string { return join(t.typed) }

func isQuestion(s phrase.Phrase) bool { return endsInQuestionMark(s.Text) || s.Has(asking) }

func endsInQuestionMark(text string) bool {
	return strings.HasSuffix(text, "?") || strings.HasSuffix(text, "？")
}

// weight is about how many words of substance a text has.
func weight(text string) float64 { return phrase.TermsOf(text).Weight() }
