package segment

import (
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/longbridgeapp/opencc"
	"golang.org/x/text/unicode/norm"
)

// A char is one character in its folded form, and where it came from.
type char struct {
	folded     rune
	upper      bool
	start, end int
}

// fold folds character by character, so that every term keeps its place.
func fold(text string) []char {
	chars := make([]char, 0, utf8.RuneCountInString(text))
	for start := 0; start < len(text); {
		r, size := utf8.DecodeRuneInString(text[start:])
		if r >= utf8.RuneSelf && len(chars) > 0 && unicode.Is(unicode.Mn, r) {
			chars[len(chars)-1].end += size
		} else {
			r = plain(r)
			chars = append(chars, char{unicode.ToLower(r), unicode.IsUpper(r), start, start + size})
		}
		start += size
	}
	return chars
}

// plain returns r without width or accent, and Simplified.
func plain(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r >= firstHan && r <= lastHan:
		return simplified()[r-firstHan]
	case isUnspaced(r):
		r, _ = utf8.DecodeRuneInString(norm.NFKC.String(string(r)))
	case unicode.IsLetter(r) || r >= '！' && r <= '～':
		r, _ = utf8.DecodeRuneInString(norm.NFKD.String(string(r)))
	}
	return r
}

// The block of common Chinese characters.
const firstHan, lastHan = '\u4e00', '\u9fff'

// simplified holds the Simplified form of each character of that block.
var simplified = sync.OnceValue(func() []rune {
	var apart strings.Builder // so that no two are taken for a phrase
	for r := firstHan; r <= lastHan; r++ {
		apart.WriteString(string(r) + " ")
	}
	converter, err := opencc.New("tw2s")
	if err != nil {
		panic(fmt.Errorf("embedded OpenCC tables: %w", err))
	}
	converted, err := converter.Convert(apart.String())
	if err != nil {
		panic(fmt.Errorf("embedded OpenCC tables: %w", err))
	}
	return []rune(strings.ReplaceAll(converted, " ", ""))
})

func spell(chars []char) string {
	var text strings.Builder
	for _, c := range chars {
		text.WriteRune(c.folded)
	}
	return text.String()
}
