package rules

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/recurrence"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// recurringIn returns, as preferences, the requests in a turn that the user has
// made in other sessions too.
func (x *Extractor) recurringIn(t *turn) ([]distill.Candidate, error) {
	var found []distill.Candidate
	for _, r := range recurrence.RequestsIn(t.Exchange) {
		earlier := t.history.Requests(r)
		if !isWish(r, earlier) {
			continue
		}
		c := t.candidate(r.Sentence.Text, memory.Preference, r.Sentence.WithoutLeadIn().Text)
		c.Stated, c.Sources = true, nil
		for _, e := range earlier {
			c.Sources = append(c.Sources, e.Exchange)
		}
		stored, err := x.storedWish(r, c.Sources)
		if err != nil {
			return nil, err
		}
		c.Sources = append(c.Sources, t.ID)
		switch {
		case stored.Kind == memory.Note && stored.Origin == memory.ByRules && !stored.Protected():
			c.ID = stored.ID // a remark that has come back is now a standing wish
		case stored.ID != "":
			c.Confirms = stored.ID
		}
		if !slices.ContainsFunc(found, func(other distill.Candidate) bool { return other.Body == c.Body }) {
			found = append(found, c)
		}
	}
	return found, nil
}

// isWish tells a standing wish from a task that happens to come up twice. One that
// says how to work needs one earlier session, and any other request needs two.
func isWish(r recurrence.Request, earlier []recurrence.Request) bool {
	const maxSentenceBytes = 200
	s := r.Sentence.WithoutLeadIn()
	switch {
	case len(earlier) == 0 || len(s.Text) > maxSentenceBytes || s.IsTemporary() || opensList(s.Text) || oneThing().MatchString(s.Text):
		return false
	case r.Clause.Has(objects):
		return true
	case s.Has(reportsTrouble) || s.Has(problemRemains) || s.Has(describes) || r.Clause.Has(pointsBack):
		return false
	case s.Has(asksForWork): // a task that did not work out is often given again in a new session
		return len(earlier) > 2
	}
	return len(earlier) > 1 || r.Clause.Has(saysHow) || r.Clause.Has(orders) || r.Clause.Has(obliges)
}

// oneThing matches a link, a path or a number, which ties a request to one task.
var oneThing = phrase.Pattern(`\w/\w|@\w|\d{2}|#\d`)

// storedWish returns the active memory that an earlier one of the same requests
// gave rise to, or a blank one.
func (x *Extractor) storedWish(r recurrence.Request, earlier []string) (memory.Memory, error) {
	const minShared = 0.6
	citing, err := x.store.Citing(earlier)
	if err != nil {
		return memory.Memory{}, err
	}
	for _, kind := range []memory.Kind{memory.Preference, memory.Note, memory.Decision, memory.Fact} {
		for _, m := range citing {
			if m.Kind == kind && m.State == memory.Active && r.Keywords.Within(phrase.KeywordsOf(m.Body+"\n"+m.Quote)) >= minShared {
				return m, nil
			}
		}
	}
	return memory.Memory{}, nil
}
