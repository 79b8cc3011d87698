package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// recommends reports whether terms are what a recommendation is for, not what it is against.
func recommends(p point, terms phrase.Terms) bool {
	start, end, _ := p.Find(recommending)
	clauses := p.From(end).Clauses()
	return terms.Within(phrase.TermsOf(clauseAt(p.Phrase, start).Text)) == 1 ||
		len(clauses) > 0 && terms.Within(phrase.TermsOf(clauses[0].Text)) == 1
}

// namedChoice returns what follows "let's do" or the like, or a name that stands alone.
func namedChoice(reply *turn) phrase.Terms {
	for _, s := range reply.typed {
		if _, end, found := s.Find(picking); found && !isQuestion(s) {
			if clauses := s.From(end).Clauses(); len(clauses) > 0 && !clauses[0].Has(agreeing) && !clauses[0].Has(pointingBack) {
				return phrase.TermsOf(clauses[0].Text)
			}
		}
	}
	first := reply.typed[0].WithoutLeadIn()
	if name := clauseAt(first, 0); weight(name.Text) <= 2.5 && !isQuestion(first) && !name.Has(agreeing) && !name.Has(taskVerb) && !name.Has(order) {
		return phrase.TermsOf(name.Text)
	}
	return nil
}

func optionNumber(reply *turn) int {
	if s := reply.typed[0]; !isQuestion(s) {
		return optionNumberIn(s)
	}
	return 0
}

func optionNumberIn(s phrase.Phrase) int {
	first, number := len(s.Text), 0
	for i, cues := range nthOption {
		if at, _, found := s.Find(cues); found && at < first {
			first, number = at, i+1
		}
	}
	return number
}

// option returns the nth of the options that an answer lists.
func option(points []point, n int) []phrase.Phrase {
	i := slices.IndexFunc(points, func(p point) bool { return p.Has(optionLabel) && optionNumberIn(p.Phrase) == n })
	if i < 0 {
		i = slices.IndexFunc(points, func(p point) bool { return p.number == n })
	}
	if i < 0 {
		return nil
	}
	return passageAt(points, i)
}

// passageAt returns a point and the few after it that belong to it, without the
// number of an option.
func passageAt(points []point, i int) []phrase.Phrase {
	first := points[i]
	if _, end, found := first.Find(optionLabel); found && weight(first.From(end).Text) >= 1 {
		first.Phrase = phrase.Of(strings.TrimLeft(first.From(end).Text, ".)） "))
	}
	passage := []phrase.Phrase{first.Phrase}
	for _, p := range points[i+1 : min(i+4, len(points))] {
		belongs := p.line == first.line || first.intro || p.item && !first.item
		if !belongs || p.Has(optionLabel) || p.Has(recommending) || p.asks() || p.Has(courtesy) {
			break
		}
		if first.intro = first.intro || p.intro; !p.intro {
			passage = append(passage, p.Phrase)
		}
	}
	return passage
}
