package segment

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

const (
	// partFactor scales the weight of a term that overlaps others, such as one part of a name.
	partFactor = 0.5

	// maxTermLength excludes encoded data, but still allows a SHA-256 in hexadecimal.
	maxTermLength = 64
)

// compoundLength returns the length of the word that chars starts with. It includes
// joined words, as in lru_v2.go, and the signs of c++ and c#.
func compoundLength(chars []char) int {
	isWordCharAt := func(i int) bool { return i < len(chars) && isWordChar(chars[i].folded) }
	isAnyAt := func(i int, among string) bool { return i < len(chars) && strings.ContainsRune(among, chars[i].folded) }
	n := 1
	for isWordCharAt(n) || isAnyAt(n, "._-") && isWordCharAt(n+1) {
		n++
	}
	switch {
	case isAnyAt(n, "+") && isAnyAt(n+1, "+"):
		return n + 2
	case isAnyAt(n, "#") && n == 1 && !isWordCharAt(n+1):
		return n + 1
	}
	return n
}

// appendCompound adds a dotted name as one term, and then each name between its dots.
func appendCompound(terms []Term, compound []char) []Term {
	names := split(compound, func(i int) bool { return compound[i].folded == '.' })
	if len(names) > 1 {
		terms = appendJoined(terms, compound, partFactor)
	}
	for _, name := range names {
		terms = appendName(terms, name)
	}
	return terms
}

// appendName adds a name as one term, and then each of its parts. MAX_RETRY, max-retry
// and maxRetry give the same terms.
func appendName(terms []Term, name []char) []Term {
	parts := split(name, func(i int) bool { return isJoiner(name[i]) || startsCamelPart(name, i) })
	terms = appendJoined(terms, name, 1)
	if len(parts) > 1 {
		for _, part := range parts {
			terms = appendJoined(terms, part, partFactor)
		}
	}
	return terms
}

func isJoiner(c char) bool { return c.folded == '_' || c.folded == '-' }

// startsCamelPart reports whether the capital at i starts a part of a camel-case name,
// as in getID and HTTPServer, but not in URLs.
func startsCamelPart(name []char, i int) bool {
	lower := func(i int) bool { return i < len(name) && !name[i].upper && unicode.IsLetter(name[i].folded) }
	return i > 0 && name[i].upper && (!name[i-1].upper || lower(i+1) && lower(i+2))
}

// split cuts chars before each index for which starts is true. If the character
// there is punctuation, it is dropped.
func split(chars []char, starts func(i int) bool) [][]char {
	var pieces [][]char
	from := 0
	for i := range len(chars) + 1 {
		if i < len(chars) && !starts(i) {
			continue
		}
		if i > from {
			pieces = append(pieces, chars[from:i])
		}
		from = i
		if i < len(chars) && !isWordChar(chars[i].folded) {
			from++
		}
	}
	return pieces
}

// appendJoined adds chars as one stemmed term, without underscores and hyphens.
func appendJoined(terms []Term, chars []char, factor float64) []Term {
	if len(chars) > maxTermLength {
		return terms
	}
	letters := chars
	if slices.ContainsFunc(chars, isJoiner) {
		letters = slices.DeleteFunc(slices.Clone(chars), isJoiner)
	}
	text := stem(foldedText(letters))
	return append(terms, newTerm(text, chars, factor*englishWeight(text)))
}

func stem(word string) string {
	const minLength = 3
	if len(word) < minLength || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	stemmer := snowballstem.NewEnv(word)
	english.Stem(stemmer)
	return stemmer.Current()
}

func englishWeight(stem string) float64 {
	if weight, listed := commonWords()[stem]; listed {
		return weight
	}
	isSmallNumber := len(stem) <= 2 && !strings.ContainsFunc(stem, unicode.IsLetter)
	if isSmallNumber || len(stem) == 1 {
		return 0.3
	}
	return 1
}
