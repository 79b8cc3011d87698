// Package compare tells from their wording, in Chinese and English and with no
// model, whether a later memory repeats, contradicts or replaces an earlier one.
// A wrong merge costs far more than a missed one, so most relations mean "perhaps".
package compare

import "slices"

// Relation is what a later statement means for an earlier one.
type Relation int

// The relations, from the weakest. Only the last two are sure.
const (
	Unrelated   Relation = iota
	Related              // they share words, and only a model can tell more
	Similar              // they may say the same
	Differs              // they differ on one point, and both may be true
	Contradicts          // they are probably not both true
	Replaces             // the earlier one is no longer true
	Same
)

// IsReversal reports whether the earlier statement is probably or surely out of date.
func (r Relation) IsReversal() bool { return r == Contradicts || r == Replaces }

// The share of their terms that two statements must have in common.
const (
	minRelatedOverlap = 0.35
	minSimilarOverlap = 0.65
)

// maxWords is the length of the longest statement. A longer text is a document,
// which is either the same as another or unrelated to it.
const maxWords = 500

// Compare returns what newer means for older.
func Compare(older, newer Statement) Relation {
	if same(older, newer) {
		return Same
	}
	if max(len(older.words), len(newer.words)) > maxWords {
		return Unrelated
	}
	byValue, _ := byNewValue(older, newer)
	relation := max(
		byReplacement(older, newer),
		byRejection(older, newer),
		byReturn(older, newer),
		byValue,
		byOneDifference(older, newer),
		bySwap(older, newer),
	)
	if relation != Unrelated {
		return relation
	}
	if byReplacement(newer, older) == Replaces {
		return Differs // it has come back, or the later statement is a slip
	}
	return byOverlap(older, newer)
}

func byOverlap(older, newer Statement) Relation {
	shared := overlap(older.terms, newer.terms)
	switch {
	case shared >= minSimilarOverlap && sameSpecifics(older.words, newer.words):
		return Similar
	case shared >= minRelatedOverlap:
		return Related
	}
	return Unrelated
}

// overlap returns the Jaccard similarity of two sorted lists of terms.
func overlap(a, b []string) float64 {
	shared := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}
