// Package segment turns text that mixes Chinese and English into search terms.
//
// Chinese gives dictionary words and character pairs, English gives stems, and
// an identifier is a term both whole and in parts. Width, case, accents and
// Traditional forms are folded. The dictionary is loaded on first use.
package segment

import "unicode"

// Term is one search term of a text.
type Term struct {
	// Text is the folded form. It holds only letters, digits and any of ".+#".
	Text string

	// Start and End are the term's byte offsets in the original text.
	Start, End int

	// Weight is how much the term says about a text's subject, from near 0 for
	// "the" and "的" to 1 for a rare word. Terms that overlap share their weight.
	Weight float64
}

// Terms returns the terms of a text. They may overlap and repeat.
func Terms(text string) []Term {
	var terms []Term
	chars := fold(text)
	for len(chars) > 0 {
		n := 1
		switch first := chars[0].folded; {
		case isUnspaced(first):
			n = unspacedLength(chars)
			terms = appendUnspaced(terms, chars[:n])
		case isWordChar(first):
			n = compoundLength(chars)
			terms = appendCompound(terms, chars[:n])
		}
		chars = chars[n:]
	}
	return terms
}

// Preload loads the dictionary, which the first Chinese text would otherwise wait for.
func Preload() {
	simplified()
	dictionary()
}

// isUnspaced reports whether r belongs to a CJK script, whose words are not split at spaces.
func isUnspaced(r rune) bool {
	return r >= '\u2e80' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul))
}

func isWordChar(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !isUnspaced(r)
}

func newTerm(text string, chars []char, weight float64) Term {
	return Term{Text: text, Start: chars[0].start, End: chars[len(chars)-1].end, Weight: weight}
}
