package phrase

import (
	"math"

	"jiyi/segment"
)

// RoutineWeight is the highest weight of a word that steers any coding session,
// such as "commit" or "继续".
const RoutineWeight = 0.3

// Keywords holds the search terms of a text with their weights, from package
// segment. Words of grammar are left out.
type Keywords map[string]float64

// KeywordsOf returns the keywords of a text. Chinese text waits for the dictionary.
func KeywordsOf(text string) Keywords {
	const grammarWeight = 0.05
	keywords := Keywords{}
	for _, term := range segment.Terms(text) {
		if term.Weight > grammarWeight {
			keywords[term.Text] = max(keywords[term.Text], term.Weight)
		}
	}
	return keywords
}

// Weight returns the sum of the weights.
func (k Keywords) Weight() float64 {
	sum := 0.0
	for _, weight := range k {
		sum += weight
	}
	return math.Round(sum*1e6) / 1e6 // the same in any order of the map
}

// IsRoutine reports whether the keywords name no subject, as those of "commit and push" do.
func (k Keywords) IsRoutine() bool {
	for _, weight := range k {
		if weight > RoutineWeight {
			return false
		}
	}
	return true
}

// Shared returns the keywords that other has too.
func (k Keywords) Shared(other Keywords) Keywords {
	shared := Keywords{}
	for term, weight := range k {
		if _, found := other[term]; found {
			shared[term] = weight
		}
	}
	return shared
}

// Within returns the share of the weight that other has too, and 0 for no keywords.
func (k Keywords) Within(other Keywords) float64 {
	if len(k) == 0 {
		return 0
	}
	return k.Shared(other).Weight() / k.Weight()
}

// Cosine returns the similarity of two sets of keywords, from 0 to 1.
func (k Keywords) Cosine(other Keywords) float64 {
	dot := func(a, b Keywords) (sum float64) {
		for term, weight := range a {
			sum += weight * b[term]
		}
		return sum
	}
	shared := dot(k, other)
	if shared == 0 {
		return 0
	}
	return math.Round(shared/math.Sqrt(dot(k, k)*dot(other, other))*1e6) / 1e6
}
