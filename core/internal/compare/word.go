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
	text     string // as it is written
	stem     string // in lower case, and a prefix of the word
	spelling string // the stem, or a name in code as it is written
	class    class

	clause      int  // the number of its clause in the text
	follows     role // of the token before it, passing over fillers
	joined      bool // it is a Chinese character directly after another word's
	negated     bool // a negation comes before it in its clause
	inPredicate bool // so does "is" or "use", which makes it a value and not a subject
	changed     bool // so does "now" or a verb of change
}

// class is the type of a word.
type class int

const (
	ordinary class = iota
	name
	number // or a sign, such as <
	negation
)

// negationStem stands for every word of negation. No other word has it.
const negationStem = "(not)"

func isNameOrNumber(w word) bool { return w.class == name || w.class == number }

// isNumber reports whether the word is written in digits.
func isNumber(w word) bool { return w.stem[0] >= '0' && w.stem[0] <= '9' }

func isUsed(w word) bool { return w.follows == useVerb }

func followsChangeVerb(w word) bool { return w.follows == changeVerb }

func isChanged(w word) bool { return w.changed }

// isValue reports whether the word comes directly after "use", "is" or "to".
func isValue(w word) bool { return w.follows == useVerb || w.follows == copula || w.follows == target }

func isStatedValue(w word) bool { return !w.negated && (w.follows == useVerb || w.follows == copula) }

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
	var next word // what the tokens so far say of the next word
	amongChinese, inCode := phrase.IsChinese(text), false
	startsSentence, afterChinese := strings.HasPrefix(text, part), false
	for part != "" {
		token, role := firstToken(part)
		part = part[len(token):]
		isChinese := (role == content || role == numeral) && phrase.IsChinese(token)
		next.joined, afterChinese = afterChinese && isChinese, isChinese
		switch role {
		case blank:
			inCode = inCode != (token == "`")
			continue
		case pause, fullStop:
			next = word{clause: next.clause + 1}
		case copula, useVerb:
			next.inPredicate = true
		case changeVerb, now:
			next.inPredicate, next.changed = true, true
		case negator:
			found = append(found, word{stem: negationStem, spelling: negationStem, class: negation, clause: next.clause})
			next.negated = true
		case numeral, content:
			w := next
			w.text = token
			w.stem, w.spelling, w.class = classify(token, amongChinese || inCode, startsSentence)
			if role == numeral {
				w.class = number
			}
			found = append(found, w)
		}
		next.follows = next.follows.then(role)
		startsSentence = role == fullStop
	}
	return found
}

// then returns the role that the next word follows, once another token has been read.
func (r role) then(token role) role {
	switch token {
	case filler, now:
		return r
	case numeral:
		return content
	}
	return token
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
	case isSign(first, text[size:]):
		return text[:size], numeral
	case unicode.Is(unicode.Han, first):
		return text[:size], content
	case strings.ContainsRune(".!。！\n", first):
		return text[:size], fullStop
	case strings.ContainsRune(",;，；", first):
		return text[:size], pause
	case first == ':' || first == '：':
		return text[:size], copula
	}
	return text[:size], blank
}

// expressionAt returns the longest expression that a text starts with, of at
// least minBytes. One in capitals, such as IT or US, is a name and no expression.
func expressionAt(text string, minBytes int) (string, role, bool) {
	const maxBytes = 15
	roles := expressions()
	for end := min(len(text), maxBytes); end >= minBytes; end-- {
		if end < len(text) && !utf8.RuneStart(text[end]) {
			continue
		}
		token := text[:end]
		r, known := roles[strings.ToLower(token)]
		if known && (end == minBytes || phrase.IsChinese(token) || wordEnd(text[end:]) == 0) {
			inCapitals := token == strings.ToUpper(token) && token != strings.ToLower(token)
			return token, r, !inCapitals || r == negator || token == "I"
		}
	}
	return "", content, false
}

// isSign reports whether a character is an operator, given the text after it. The
// "!" of "!=" and "!ok" is one.
func isSign(r rune, after string) bool {
	if r == '!' {
		return strings.HasPrefix(after, "=") || wordEnd(after) > 0
	}
	return unicode.IsSymbol(r) && r != '`' || strings.ContainsRune("%*&", r)
}

// wordEnd returns the length of the word that a text starts with, which may be a
// path, a flag or a version. Chinese has none.
func wordEnd(text string) int {
	const maxInnerMarks = 3
	end := 0
	for i, r := range text {
		isSuffix := i > 0 && i == end && strings.ContainsRune("+#/", r)
		isInnerMark := strings.ContainsRune("-./@~", r) || end > 0 && strings.ContainsRune("':", r)
		switch {
		case isWordRune(r) || isSuffix:
			end = i + utf8.RuneLen(r)
		case !isInnerMark || i-end > maxInnerMarks:
			return end
		}
	}
	return end
}

func isWordRune(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || r == '_') && !unicode.Is(unicode.Han, r)
}

func classify(token string, isName, startsSentence bool) (stem, spelling string, c class) {
	lower := strings.ToLower(token)
	first, size := utf8.DecodeRuneInString(token)
	switch {
	case unicode.Is(unicode.Han, first):
		return token, token, ordinary
	case unicode.IsDigit(first):
		return lower, token, number
	case strings.ContainsFunc(token[size:], unicode.IsUpper), strings.ContainsAny(token, "._/+#@:0123456789"), first == '-':
		return lower, token, name
	case isName, unicode.IsUpper(first) && !startsSentence:
		return stemOf(lower), stemOf(lower), name
	}
	return stemOf(lower), stemOf(lower), ordinary
}

func stemOf(lower string) string {
	const minStemBytes = 4
	for _, ending := range []string{"'s", "ing", "ed", "es", "s", "e"} {
		rest, found := strings.CutSuffix(lower, ending)
		isShortPlural := ending == "s" && len(rest) == minStemBytes-1
		if found && (len(rest) >= minStemBytes || isShortPlural) {
			return rest
		}
	}
	return lower
}
