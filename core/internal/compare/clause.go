package compare

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// clause is one clause of a text, without a lead-in such as "ok so".
type clause struct {
	phrase.Phrase
	before, after phrase.Phrase // the rest of the text
	labelled      bool          // a colon comes before it
}

func clausesOf(text phrase.Phrase) []clause {
	var clauses []clause
	for _, c := range text.Clauses() {
		rest := text.Text[c.Start:]
		clauses = append(clauses, clause{
			Phrase:   c.WithoutLeadIn(),
			before:   text.Slice(0, c.Start),
			after:    text.From(c.End),
			labelled: strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "："),
		})
	}
	return clauses
}

// isTentative reports whether the clause is hedged, or follows a condition.
func (c clause) isTentative() bool { return isHedged(c.Phrase) || c.before.Has(conditions) }

// context returns the words of other clauses that limit this one, as "In staging,"
// and "Staging:" do, and the other remarks that come before it.
func (c clause) context() (limits, remarks words) {
	earlier := c.before.Clauses()
	for i, e := range earlier {
		found := wordsOf(e.WithoutLeadIn().Text)
		isLabel := c.labelled && i == len(earlier)-1
		if isLabel || found.startsWithPreposition() {
			limits = slices.Concat(limits, found)
		} else {
			remarks = slices.Concat(remarks, found)
		}
	}
	if later := c.after.Clauses(); len(later) > 0 {
		if found := wordsOf(later[0].WithoutLeadIn().Text); found.startsWithPreposition() {
			limits = slices.Concat(limits, found)
		}
	}
	return limits, remarks
}

func (ws words) startsWithPreposition() bool { return len(ws) > 0 && ws[0].follows == preposition }
