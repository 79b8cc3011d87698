package index

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"jiyi/segment"
)

// Terms' weights, as package segment gives them.
const (
	grammarWeight = 0.05 // and below: "the", "的"
	routineWeight = 0.3  // and below: "commit", "继续"
)

// maxTerms bounds the look-ups for one query.
const maxTerms = 40

// A query is one text that memories are scored against.
type query struct {
	keywords []keyword
	weight   float64   // the sum of its terms' weights
	routine  bool      // it names no subject
	vector   []float32 // nil without a model
}

// A keyword is one of a query's distinct terms.
type keyword struct {
	text     string
	weight   float64 // from package segment, and then multiplied by its idf
	fragment bool    // it may be any part of a term
	postings [][]int // for each of the collection's caches, entries that hold it
}

func (k keyword) matches(term string) bool {
	return term == k.text || k.fragment && strings.Contains(term, k.text)
}

// parseQuery returns the query for a text, with at most maxTerms of its terms.
// A literal query gives its routine words the full weight.
func parseQuery(text string, literal bool) *query {
	q := &query{}
	var heaviest float64
	for _, term := range segment.Terms(text) {
		if literal && term.Weight > grammarWeight {
			term.Weight = 1
		}
		heaviest = max(heaviest, term.Weight)
		if !slices.ContainsFunc(q.keywords, func(k keyword) bool { return k.text == term.Text }) {
			q.keywords = append(q.keywords, keyword{text: term.Text, weight: term.Weight})
			q.weight += term.Weight
		}
	}
	q.routine = heaviest <= routineWeight
	if heaviest > grammarWeight {
		q.withoutGrammar()
	}
	if len(q.keywords) > maxTerms {
		slices.SortStableFunc(q.keywords, func(a, b keyword) int { return cmp.Compare(b.weight, a.weight) })
		q.keywords = q.keywords[:maxTerms]
	}
	return q
}

// IsRoutine reports whether a text names no subject, as "ok, commit and push" does.
func IsRoutine(text string) bool { return parseQuery(text, false).routine }

// Words returns the words of a text, as it spells them, without those of grammar.
func Words(text string) []string {
	return parseQuery(text, true).withoutGrammar().matchesIn(text)
}

func (q *query) withoutGrammar() *query {
	q.keywords = slices.DeleteFunc(q.keywords, func(k keyword) bool { return k.weight <= grammarWeight })
	return q
}

// unfinished returns the keyword that someone may be in the middle of typing: the
// last one if nothing holds it whole, or a character on its own.
func (q *query) unfinished(text string) *keyword {
	if len(q.keywords) == 0 {
		return nil
	}
	last := &q.keywords[len(q.keywords)-1]
	unknown := !slices.ContainsFunc(last.postings, func(numbers []int) bool { return len(numbers) > 0 })
	if utf8.RuneCountInString(text) == 1 || unknown && strings.HasSuffix(strings.ToLower(text), last.text) {
		return last
	}
	return nil
}

// matchesIn returns the words of a text, as it spells them, that the query holds.
func (q *query) matchesIn(text string) []string {
	var matches []string
	for _, term := range segment.Terms(text) {
		word := text[term.Start:term.End]
		if slices.ContainsFunc(q.keywords, func(k keyword) bool { return k.matches(term.Text) }) && !slices.Contains(matches, word) {
			matches = append(matches, word)
		}
	}
	return matches
}
