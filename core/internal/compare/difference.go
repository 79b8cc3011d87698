package compare

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"jiyi/core/internal/phrase"
)

// maxValueWeight is the weight of the most words that are one value.
const maxValueWeight = 2

// SameText reports whether two texts differ only in white space and a final full stop.
func SameText(a, b string) bool {
	return slices.Equal(strings.Fields(withoutFullStop(a)), strings.Fields(withoutFullStop(b)))
}

// withoutFullStop leaves a dot that does not follow a word, as in "git add .".
func withoutFullStop(text string) string {
	text = strings.TrimSuffix(strings.TrimSpace(text), "。")
	rest := strings.TrimSuffix(text, ".")
	if last, _ := utf8.DecodeLastRuneInString(rest); unicode.IsLetter(last) || unicode.IsDigit(last) {
		return rest
	}
	return text
}

// same reports whether two statements have the same words in the same order,
// except that the purpose may come first or last.
func same(a, b Statement) bool {
	if len(a.words) == 0 || len(a.words) != len(b.words) || !slices.Equal(a.terms, b.terms) {
		return false
	}
	if !slices.Equal(a.replacement.old.spellings(), b.replacement.old.spellings()) {
		return false
	}
	first, second := a.words.spellings(), b.words.spellings()
	if slices.Equal(first, second) {
		return true
	}
	if a.purposeLast == b.purposeLast || len(first) > maxWords {
		return false
	}
	return sameSpecifics(a.words, b.words) && a.words.count(negation) == 0 && isRotation(first, second)
}

func isRotation(a, b []string) bool {
	for i := range a {
		if slices.Equal(slices.Concat(a[i:], a[:i]), b) {
			return true
		}
	}
	return false
}

// Departs reports whether the statement cannot be a repeat of another: it has a
// number or a name that the other lacks, has one word in the place of another,
// has two things the other way round, or differs in what it negates.
func (s Statement) Departs(from Statement) bool {
	if !from.words.hasAll(s.words.filter(isNameOrNumber)) {
		return true
	}
	was, is, before, after := difference(from.words, s.words)
	if before+after > 0 && isOneValue(was) && isOneValue(is) {
		return true
	}
	if swappedAround(was, is) != nil {
		return true
	}
	if slices.Equal(s.terms, from.terms) && !sameSpecifics(s.words, from.words) {
		return true // the same names, in other roles
	}
	if s.words.isChinese() != from.words.isChinese() {
		return (s.words.count(negation) > 0) != (from.words.count(negation) > 0)
	}
	return s.words.any(func(w word) bool { return from.words.has(w) && s.words.affirms(w) != from.words.affirms(w) })
}

func isOneValue(ws words) bool { return len(ws) > 0 && ws.weight() <= maxValueWeight }

// byOneDifference compares two statements that differ in one place only.
func byOneDifference(older, newer Statement) Relation {
	const maxUnitWords = 2
	was, is, before, after := difference(older.current, newer.current)
	differing := slices.Concat(was, is)
	firm := older.isFirm() && newer.isFirm()
	switch {
	case before+after == 0:
		return Unrelated
	case len(differing) == 1 && differing[0].class == negation && firm:
		return Contradicts
	case len(differing) == 1 && differing[0].class == negation:
		return Differs
	case !isOneValue(was) || !isOneValue(is):
		return Unrelated
	case !was[0].inPredicate && (before == 0 || after > maxUnitWords):
		return Unrelated // they are about two different things
	}
	numbers := differing.count(number) == len(differing)
	names := differing.count(name) == len(differing) && was[0].inPredicate
	announced := is[0].changed && newer.replacement.new == nil && newer.current.count(negation) == 0
	switch {
	case announced && (numbers || names) && !newer.hedged:
		return Replaces
	case firm && before > 0 && older.setsNumber(was[0]) && newer.setsNumber(is[0]):
		return Contradicts // "the timeout is 30 seconds", and then "is 60 seconds"
	}
	return Differs
}

// setsNumber reports whether a word is a number that the statement gives as a
// value, as in "is 30" and "use Node 22", and not in "retry on 503".
func (s Statement) setsNumber(w word) bool {
	return isNumber(w) && (isStatedValue(w) || s.chosen().has(w))
}

// bySwap compares two statements that have the same two things the other way round.
func bySwap(older, newer Statement) Relation {
	was, is, _, _ := difference(older.current, newer.current)
	middle := swappedAround(was, is)
	if middle == nil {
		return Unrelated
	}
	ranked := middle.count(negation) > 0 || phrase.Of(middle.text()).Has(rankings)
	if ranked && older.isFirm() && newer.isFirm() {
		return Contradicts
	}
	return Differs
}

// swappedAround returns the word around which b has a's two sides exchanged, if
// any: "not" for "tabs, not spaces" and "spaces, not tabs".
func swappedAround(a, b words) words {
	const maxSwappedWords = 20
	if len(a) != len(b) || len(a) > maxSwappedWords {
		return nil
	}
	for start := 1; start < len(a); start++ {
		for end := start + 1; end < len(a) && a[start:end].weight() <= 1; end++ {
			swapped := slices.Concat(a[end:], a[start:end], a[:start])
			if slices.Equal(swapped.spellings(), b.spellings()) {
				return a[start:end]
			}
		}
	}
	return nil
}

// difference returns what is left of two lists without their common beginning
// and end, and the lengths of those.
func difference(a, b words) (restOfA, restOfB words, before, after int) {
	for len(a) > 0 && len(b) > 0 && a[0].stem == b[0].stem {
		a, b, before = a[1:], b[1:], before+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].stem == b[len(b)-1].stem {
		a, b, after = a[:len(a)-1], b[:len(b)-1], after+1
	}
	return a, b, before, after
}
