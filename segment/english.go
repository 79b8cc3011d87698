package segment

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

const (
	// partShare is the part of its weight that a term keeps inside a longer one.
	partShare = 0.5

	// longestTerm keeps out encoded data, and lets in a SHA-256 in hexadecimal.
	longestTerm = 64
)

// compoundLength measures a word, or words joined as in lru_v2.go and c++.
func compoundLength(chars []char) int {
	wordy := func(i int) bool { return i < len(chars) && isWordy(chars[i].folded) }
	is := func(i int, among string) bool { return i < len(chars) && strings.ContainsRune(among, chars[i].folded) }
	n := 1
	for wordy(n) || is(n, "._-") && wordy(n+1) {
		n++
	}
	switch {
	case is(n, "+") && is(n+1, "+"):
		return n + 2
	case is(n, "#") && n == 1 && !wordy(n+1):
		return n + 1
	}
	return n
}

// appendCompound adds a dotted name whole, and each name in it.
func appendCompound(terms []Term, compound []char) []Term {
	names := split(compound, func(i int) bool { return compound[i].folded == '.' })
	if len(names) > 1 {
		terms = appendJoined(terms, compound, partShare)
	}
	for _, name := range names {
		terms = appendName(terms, name)
	}
	return terms
}

// appendName adds a name whole, and each of its parts. MAX_RETRY, max-retry and
// maxRetry give the same terms.
func appendName(terms []Term, name []char) []Term {
	parts := split(name, func(i int) bool { return isJoiner(name[i]) || isHump(name, i) })
	terms = appendJoined(terms, name, 1)
	if len(parts) > 1 {
		for _, part := range parts {
			terms = appendJoined(terms, part, partShare)
		}
	}
	return terms
}

func isJoiner(c char) bool { return c.folded == '_' || c.folded == '-' }

// isHump reports whether a capital starts a part, as in getID and HTTPServer but not URLs.
func isHump(name []char, i int) bool {
	lower := func(i int) bool { return i < len(name) && !name[i].upper && unicode.IsLetter(name[i].folded) }
	return i > 0 && name[i].upper && (!name[i-1].upper || lower(i+1) && lower(i+2))
}

// split cuts chars before each place that starts a piece, and drops punctuation there.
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
		if from = i; i < len(chars) && !isWordy(chars[i].folded) {
			from++
		}
	}
	return pieces
}

func appendJoined(terms []Term, chars []char, share float64) []Term {
	if len(chars) > longestTerm {
		return terms
	}
	letters := chars
	if slices.ContainsFunc(chars, isJoiner) {
		letters = slices.DeleteFunc(slices.Clone(chars), isJoiner)
	}
	text := stem(spell(letters))
	return append(terms, newTerm(text, chars, share*englishWeight(text)))
}

func stem(word string) string {
	const shortest = 3
	if len(word) < shortest || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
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
	if len(stem) <= 2 && !strings.ContainsFunc(stem, unicode.IsLetter) || len(stem) == 1 {
		return 0.3 // a small number or a lone letter
	}
	return 1
}
