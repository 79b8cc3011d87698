package segment

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/go-ego/gse"
)

// maxIDF is the inverse document frequency from which gse's words are left out of the
// dictionary. That drops five words in six, which are then found by character pairs.
const maxIDF = 10

// dictionary holds the commoner words of gse's frequency list.
var dictionary = sync.OnceValue(func() *gse.Segmenter {
	words := &gse.Segmenter{Dict: gse.NewDict()}
	for line := range strings.Lines(gse.ZhIdf) {
		word, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if idf, err := strconv.ParseFloat(number, 64); err == nil && idf < maxIDF {
			_ = words.AddToken(word, math.Exp(maxIDF-idf)) // fails only for an empty word
		}
	}
	words.CalcToken()
	return words
})

// unspacedLength returns how many of the leading characters are of an unspaced script.
func unspacedLength(chars []char) int {
	n := 0
	for n < len(chars) && isUnspaced(chars[n].folded) {
		n++
	}
	return n
}

// appendUnspaced adds a run's dictionary words and character pairs (bigrams). The pairs
// match words that the dictionary lacks or splits wrongly.
func appendUnspaced(terms []Term, run []char) []Term {
	var previous []char
	var previousWeight float64
	pos := 0
	for _, found := range dictionary().Segment([]byte(foldedText(run))) {
		text := found.Token().Text()
		word := run[pos : pos+len([]rune(text))]
		weight := chineseWeight(text, found.Token().Freq())
		if previous != nil {
			pair := run[pos-1 : pos+1]
			pairWeight := min(weight, previousWeight) * boundaryPairFactor(previous, word)
			terms = append(terms, newTerm(foldedText(pair), pair, pairWeight))
		}
		terms = appendWord(terms, word, weight)
		previous, previousWeight = word, weight
		pos += len(word)
	}
	return terms
}

func appendWord(terms []Term, word []char, weight float64) []Term {
	switch len(word) {
	case 1:
		return append(terms, newTerm(foldedText(word), word, weight*singleCharFactor))
	case 2:
		return append(terms, newTerm(foldedText(word), word, weight))
	}
	for i := range len(word) - 1 {
		terms = append(terms, newTerm(foldedText(word[i:i+2]), word[i:i+2], weight*partFactor))
	}
	return append(terms, newTerm(foldedText(word), word, weight*partFactor))
}

// singleCharFactor scales the weight of a one-character word.
const singleCharFactor = 0.4

// boundaryPairFactor scales the weight of the pair that spans two adjacent words. It is
// higher for two single characters, which are often one word that the dictionary lacks.
func boundaryPairFactor(left, right []char) float64 {
	if len(left) == 1 && len(right) == 1 {
		return 0.8
	}
	return 0.3
}

func chineseWeight(word string, frequency float64) float64 {
	if weight, listed := commonWords()[word]; listed {
		return weight
	}
	return 1 - math.Log(frequency)/maxIDF
}
