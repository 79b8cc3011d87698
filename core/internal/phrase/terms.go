package phrase

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Terms is what a text says, as a sorted set of English stems and Chinese
// characters. A negated term differs from the plain one.
type Terms []string

const negated = "!"

type wordRole int

const (
	meaningful wordRole = iota
	filler
	reverser
)

// maxExpressionBytes is the length in bytes of the longest filler or reverser.
const maxExpressionBytes = 15

var wordRoles = sync.OnceValue(func() map[string]wordRole {
	roles := map[string]wordRole{}
	for role, list := range map[wordRole][]cue{filler: fillers(), reverser: reversers()} {
		for _, c := range list {
			roles[c.parts[0].text] = role
		}
	}
	return roles
})

// TermsOf returns the terms of a text.
func TermsOf(text string) Terms {
	var terms Terms
	sign := ""
	for key := fold(Of(text).Text); key != ""; {
		word, role := firstWord(key)
		key = key[len(word):]
		switch r, _ := utf8.DecodeRuneInString(word); {
		case role == reverser:
			sign = negated
		case role == meaningful && (unicode.IsLetter(r) || unicode.IsDigit(r)):
			terms, sign = append(terms, sign+stem(word)), ""
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// firstWord returns the expression, English word or character that a key starts with.
func firstWord(key string) (string, wordRole) {
	roles := wordRoles()
	for end := min(len(key), maxExpressionBytes); end > 0; end-- {
		if withinWord(key, end) {
			continue
		}
		if role, known := roles[key[:end]]; known {
			return key[:end], role
		}
	}
	_, end := utf8.DecodeRuneInString(key)
	for isWordByte(key[0]) && end < len(key) && (isWordByte(key[end]) || key[end] == '+' || key[end] == '#') {
		end++
	}
	return key[:end], meaningful
}

// stem leaves a prefix of the word, so that it can be looked for in a text.
func stem(word string) string {
	const shortest = 3
	for _, ending := range []string{"ing", "ed", "es", "s", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortest {
			return rest
		}
	}
	return word
}

// Within returns the share of the terms that others hold too, and 0 for none.
func (t Terms) Within(others Terms) float64 {
	shared := 0
	for _, term := range t {
		if _, found := slices.BinarySearch(others, term); found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(t), 1))
}

// Weight is about how many words the terms make.
func (t Terms) Weight() float64 {
	weight := 0.0
	for _, term := range t {
		if weight++; IsChinese(term) {
			weight -= 0.5
		}
	}
	return weight
}

// Needle returns a piece of text that any text with these terms holds, in
// lower case, to narrow a search by. Where it can, it is the same in both scripts.
func (t Terms) Needle() string {
	needle := ""
	for _, term := range t {
		term = strings.TrimPrefix(term, negated)
		if len(term) > len(needle) && !strings.ContainsAny(term, simplifiedCharacters) {
			needle = term
		}
	}
	return needle
}

// Names returns the words of a text that look like names in code, in order:
// those in backticks, those with inner capitals, digits or marks, and every
// English word among Chinese ones.
func Names(text string) []string {
	var names []string
	amongChinese := IsChinese(text)
	for i, span := range strings.Split(text, "`") {
		words := strings.FieldsFunc(span, func(r rune) bool {
			return r >= utf8.RuneSelf || !isWordByte(byte(unicode.ToLower(r))) && !strings.ContainsRune(".-/+#@", r)
		})
		for _, word := range words {
			word = strings.TrimRight(strings.TrimLeft(word, "/+#"), ".-/")
			const maxWordBytes = 60
			if len(word) < 2 || len(word) > maxWordBytes || !strings.ContainsFunc(word, unicode.IsLetter) ||
				wordRoles()[strings.ToLower(word)] != meaningful || slices.Contains(names, word) {
				continue
			}
			inBackticks := i%2 == 1
			if inBackticks && len(words) <= 3 || !inBackticks && amongChinese || looksLikeCode(word) {
				names = append(names, word)
			}
		}
	}
	return names
}

func looksLikeCode(word string) bool {
	return word != "e.g" && word != "i.e" && (strings.ContainsAny(word, "._/+#@0123456789") || strings.ContainsFunc(word[1:], unicode.IsUpper))
}
