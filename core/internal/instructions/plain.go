package instructions

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// plain is a text without its case, spaces, punctuation and Markdown.
type plain struct {
	letters string
	breaks  []int // the offsets at which a line or a sentence starts or ends, in order
}

func plainOf(text string) plain {
	text = width.Fold.String(text)
	var letters []byte
	breaks := []int{0}
	for i, r := range text {
		switch {
		case r == '.' && i+1 < len(text) && isAlphanumeric(text[i+1]):
			letters = append(letters, '.') // 1.5 is not 15
		case strings.ContainsRune("\n.。!?;:—", r):
			breaks = append(breaks, len(letters))
		case r == '>' && breaks[len(breaks)-1] == len(letters), r == '`':
		case !unicode.IsSpace(r) && !unicode.IsPunct(r):
			letters = utf8.AppendRune(letters, unicode.ToLower(r))
		}
	}
	return plain{string(letters), slices.Compact(append(breaks, len(letters)))}
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// states reports whether p has the whole of a text, or else each of its lines.
func (p plain) states(text string) bool {
	said := false
	for line := range strings.Lines(text) {
		letters := plainOf(line).letters
		if letters != "" && !p.has(letters) {
			return len(line) < len(text) && p.has(plainOf(text).letters)
		}
		said = said || letters != ""
	}
	return said
}

// has looks for whole sentences, since "never use npm" does not say "use npm".
func (p plain) has(letters string) bool {
	for from := 0; ; from++ {
		i := strings.Index(p.letters[from:], letters)
		if i < 0 {
			return false
		}
		from += i
		_, starts := slices.BinarySearch(p.breaks, from)
		_, ends := slices.BinarySearch(p.breaks, from+len(letters))
		if starts && ends {
			return true
		}
	}
}
