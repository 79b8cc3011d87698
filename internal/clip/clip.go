// Package clip shortens a text without splitting a character.
package clip

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	ellipsis = "…"
	gap      = "\n[…]\n"
)

// Head returns the beginning of a text that is over maxBytes, with an ellipsis.
func Head(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	kept := strings.ToValidUTF8(text[:max(maxBytes-len(ellipsis), 0)], "")
	return strings.TrimRightFunc(kept, unicode.IsSpace) + ellipsis
}

// Ends returns the beginning and the end of a text that is over maxBytes, with a
// line between them that marks the gap.
func Ends(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	half := max(maxBytes-len(gap), 0) / 2
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}

// Line is Head for a text whose white space, line ends included, becomes single spaces.
func Line(text string, maxBytes int) string {
	return Head(strings.Join(strings.Fields(text), " "), maxBytes)
}

// Chars returns the beginning of a text that is over maxChars characters, with an
// ellipsis as the last of them.
func Chars(text string, maxChars int) string {
	if utf8.RuneCountInString(text) <= maxChars {
		return text
	}
	return strings.TrimRightFunc(Runes(text, max(maxChars-1, 0)), unicode.IsSpace) + ellipsis
}

// Runes returns the first maxRunes characters of a text, with no ellipsis.
func Runes(text string, maxRunes int) string {
	runes := []rune(text)
	return string(runes[:min(len(runes), maxRunes)])
}
