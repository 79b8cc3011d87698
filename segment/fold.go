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

// A char is one folded character, with its byte offsets in the original text.
type char struct {
	folded     rune
	upper      bool
	start, end int
}

// fold normalizes and lower-cases a text one character at a time, which keeps the
// offsets. Combining marks are dropped.
func fold(text string) []char {
	chars := make([]char, 0, utf8.RuneCountInString(text))
	for start := 0; start < len(text); {
		r, size := utf8.DecodeRuneInString(text[start:])
		if r >= utf8.RuneSelf && len(chars) > 0 && unicode.Is(unicode.Mn, r) {
			chars[len(chars)-1].end += size
		} else {
			r = normalize(r)
			chars = append(chars, char{unicode.ToLower(r), unicode.IsUpper(r), start, start + size})
		}
		start += size
	}
	return chars
}

// normalize returns r in its normal width, without accents, and in Simplified Chinese.
func normalize(r rune) rune {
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

// Simplify returns a text with Simplified characters for its Traditional ones.
func Simplify(text string) string {
	return strings.Map(func(r rune) rune {
		if r < firstHan || r > lastHan {
			return r
		}
		return simplified()[r-firstHan]
	}, text)
}

// The block of common Chinese characters.
const firstHan, lastHan = '\u4e00', '\u9fff'

// simplified holds the Simplified form of each character of that block.
var simplified = sync.OnceValue(func() []rune {
	var spaced strings.Builder // with spaces, so that OpenCC does not convert neighbours as a phrase
	for r := firstHan; r <= lastHan; r++ {
		spaced.WriteString(string(r) + " ")
	}
	converter, err := opencc.New("tw2s")
	if err != nil {
		panic(fmt.Errorf("embedded OpenCC tables: %w", err))
	}
	converted, err := converter.Convert(spaced.String())
	if err != nil {
		panic(fmt.Errorf("embedded OpenCC tables: %w", err))
	}
	return []rune(strings.ReplaceAll(converted, " ", ""))
})

func foldedText(chars []char) string {
	var text strings.Builder
	for _, c := range chars {
		text.WriteRune(c.folded)
	}
	return text.String()
}
