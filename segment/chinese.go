package segment

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/go-ego/gse"
)

// rarest is the inverse document frequency from which gse's words are left out.
// That drops five words in six, whose character pairs stand in for them.
const rarest = 10

// dictionary holds the commoner words of gse's frequency list.
var dictionary = sync.OnceValue(func() *gse.Segmenter {
	words := &gse.Segmenter{Dict: gse.NewDict()}
	for line := range strings.Lines(gse.ZhIdf) {
		word, number, _ := strings.Cut(strings.TrimSpace(line), " ")
		if idf, err := strconv.ParseFloat(number, 64); err == nil && idf < rarest {
			_ = words.AddToken(word, math.Exp(rarest-idf)) // fails only for an empty word
		}
	}
	words.CalcToken()
	return words
})

func unspacedLength(chars []char) int {
	n := 0
	for n < len(chars) && isUnspaced(chars[n].folded) {
		n++
	}
	return n
}

// appendUnspaced adds a run's words and character pairs. The pairs find what the
// dictionary lacks or splits wrongly.
func appendUnspaced(terms []Term, run []char) []Term {
	var previous []char
	var previousWeight float64
	at := 0
	for _, found := range dictionary().Segment([]byte(spell(run))) {
		text := found.Token().Text()
		word := run[at : at+len([]rune(text))]
		weight := chineseWeight(text, found.Token().Freq())
		if previous != nil {
			pair := run[at-1 : at+1]
			weight := min(weight, previousWeight) * bridgeShare(previous, word)
			terms = append(terms, newTerm(spell(pair), pair, weight))
		}
		terms = appendWord(terms, word, weight)
		previous, previousWeight, at = word, weight, at+len(word)
	}
	return terms
}

func appendWord(terms []Term, word []char, weight float64) []Term {
	switch len(word) {
	case 1:
		return append(terms, newTerm(spell(word), word, weight*characterShare))
	case 2:
		return append(terms, newTerm(spell(word), word, weight))
	}
	for i := range len(word) - 1 {
		terms = append(terms, newTerm(spell(word[i:i+2]), word[i:i+2], weight*partShare))
	}
	return append(terms, newTerm(spell(word), word, weight*partShare))
}

// characterShare is the part of its weight that a lone character keeps.
const characterShare = 0.4

// bridgeShare is the part of their weight that two words lend the pair between
// them. Two lone characters are often one word that the dictionary lacks.
func bridgeShare(left, right []char) float64 {
	if len(left) == 1 && len(right) == 1 {
		return 0.8
	}
	return 0.3
}

func chineseWeight(word string, frequency float64) float64 {
	if weight, listed := commonWords()[word]; listed {
		return weight
	}
	return 1 - math.Log(frequency)/rarest
}
