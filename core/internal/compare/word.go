package compare

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"jiyi/core/internal/phrase"
)

// word is one English word, name, number or sign, or one Chinese character.
type word struct {
	stem     string // in lower case, and a prefix of the word
	spelling string // the stem, or a name in code as it is written
	sort     sort

	negated bool // a negation comes before it in its clause
	linked  bool // so does "is" or "use", which makes it a value and not a subject
	changed bool // so does "now" or the like
	used    bool // "use" comes right before it
	apart   bool // a preposition or a pause parts it from the word before
}

type sort int

const (
	plain sort = iota
	name
	number // or a sign, such as <
	negation
)

// normalize gives letters and digits their usual width.
func normalize(text string) string {
	return strings.Map(func(r rune) rune {
		if narrow := width.LookupRune(r).Folded(); unicode.IsLetter(narrow) || unicode.IsDigit(narrow) {
			return narrow
		}
		return r
	}, text)
}

func wordsOf(text string) words { return wordsAmong(text, text) }

// wordsAmong returns the words of a part of a text. Among Chinese, every English
// word is a name.
func wordsAmong(part, text string) words {
	var found words
	var state word
	amongChinese, inCode, opening := phrase.IsChinese(text), false, strings.HasPrefix(text, part)
	for part != "" {
		token, role := firstToken(part)
		part = part[len(token):]
		switch role {
		case blank:
			inCode = inCode != (token == "`")
			continue
		case pause, fullStop:
			state = word{apart: true}
		case preposition:
			state.apart = true
		case link, usage:
			state.linked, state.used, state.apart = true, role == usage, true
		case novelty:
			state.linked, state.changed = true, true
		case negator:
			found, state.negated = append(found, word{stem: "!", spelling: "!", sort: negation}), true
		case numeral, content:
			w := state
			w.stem, w.spelling, w.sort = classify(token, amongChinese || inCode, opening)
			if role == numeral {
				w.sort = number
			}
			found, state.apart, state.used = append(found, w), false, false
		}
		opening = role == fullStop
	}
	return found
}

// firstToken returns the expression, word or character that a text starts with.
func firstToken(text string) (string, role) {
	first, size := utf8.DecodeRuneInString(text)
	end := wordEnd(text)
	if token, role, found := expressionAt(text, max(end, size)); found {
		return token, role
	}
	switch {
	case end > 0:
		return text[:end], content
	case unicode.IsSymbol(first) && first != '`' || first == '%' || first == '*':
		return text[:size], numeral
	case unicode.Is(unicode.Han, first):
		return text[:size], content
	case strings.ContainsRune(".!。！\n", first):
		return text[:size], fullStop
	case strings.ContainsRune(",;，；", first):
		return text[:size], pause
	case first == ':' || first == '：':
		return text[:size], link
	}
	return text[:size], blank
}

// wordEnd returns the length of the word that a text starts with, which may be a
// path, a flag or a version. Chinese has none.
func wordEnd(text string) int {
	end := 0
	for i, r := range text {
		switch {
		case (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '_') && !unicode.Is(unicode.Han, r),
			(r == '+' || r == '#' || r == '/') && end == i && i > 0:
			end = i + utf8.RuneLen(r)
		case !strings.ContainsRune("-./@~", r) && (end == 0 || r != '\'' && r != ':'), i-end > 3:
			return end
		}
	}
	return end
}

func classify(token string, named, opening bool) (stem, spelling string, s sort) {
	lower := strings.ToLower(token)
	first, size := utf8.DecodeRuneInString(token)
	switch {
	case unicode.Is(unicode.Han, first):
		return token, token, plain
	case unicode.IsDigit(first):
		return lower, token, number
	case strings.ContainsFunc(token[size:], unicode.IsUpper) || strings.ContainsAny(token, "._/+#@:0123456789") || first == '-':
		return lower, token, name
	case named || unicode.IsUpper(first) && !opening:
		return stemOf(lower), stemOf(lower), name
	}
	return stemOf(lower), stemOf(lower), plain
}

func stemOf(lower string) string {
	const shortest = 4
	for _, ending := range []string{"'s", "ing", "ed", "es", "s", "e"} {
		if rest, ok := strings.CutSuffix(lower, ending); ok && (len(rest) >= shortest || len(rest) == shortest-1 && ending == "s") {
			return rest
		}
	}
	return lower
}
