// Package phrase looks at how Chinese and English sentences are worded, with
// no dictionary or model, so that it is ready the moment the server is.
package phrase

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Phrase is a sentence or a part of one, ready to be searched for cues.
type Phrase struct {
	Text string

	// key is Text byte for byte, but in lower case and Simplified, and with
	// code and quotations blanked out: what is only mentioned is not a cue.
	key   string
	pairs pairs // of key, or of a text that it is part of
}

// Of prepares a text.
func Of(text string) Phrase {
	text = strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, ""), "’", "'"))
	key := blankQuotes(fold(text))
	return Phrase{Text: text, key: key, pairs: pairsIn(key)}
}

// fold keeps every character's length. A space between Chinese words becomes
// the comma that it stands for.
func fold(text string) string {
	runes, simplified := []rune(text), simplifiedForms()
	for i, r := range runes {
		switch {
		case r >= 'A' && r <= 'Z':
			runes[i] = unicode.ToLower(r)
		case r == ' ' && i > 0 && i+1 < len(runes) && isHan(runes[i-1]) && isHan(runes[i+1]):
			runes[i] = ','
		case isHan(r) && simplified[r] != 0:
			runes[i] = simplified[r]
		}
	}
	return string(runes)
}

func blankQuotes(text string) string {
	key := []byte(text)
	for _, marks := range [][2]string{{"`", "`"}, {`"`, `"`}, {"“", "”"}, {"「", "」"}} {
		for at := 0; ; {
			open := strings.Index(text[at:], marks[0])
			start := at + open + len(marks[0])
			if open < 0 || !strings.Contains(text[start:], marks[1]) {
				break
			}
			end := start + strings.Index(text[start:], marks[1])
			if at = start; !strings.Contains(text[start:end], "\n") {
				copy(key[start:end], strings.Repeat("_", end-start))
				at = end + len(marks[1])
			}
		}
		text = string(key)
	}
	return text
}

// Slice returns the part between two byte offsets, without separators around it.
func (p Phrase) Slice(start, end int) Phrase {
	const separators = " \t\n,，、:：;；—"
	key := p.key[start:end]
	start += len(key) - len(strings.TrimLeft(key, separators))
	end = start + len(strings.Trim(key, separators))
	return Phrase{Text: p.Text[start:end], key: p.key[start:end], pairs: p.pairs}
}

// From returns the part from a byte offset on.
func (p Phrase) From(start int) Phrase { return p.Slice(start, len(p.Text)) }

// Sentences splits a text at line ends and full stops.
func Sentences(text string) []Phrase {
	whole := Of(text)
	var sentences []Phrase
	start := 0
	add := func(end int) {
		key := whole.key[start:end]
		from := start + len(key) - len(strings.TrimLeftFunc(key, unicode.IsSpace))
		to := from + len(strings.TrimSpace(key))
		if strings.ContainsFunc(whole.Text[from:to], unicode.IsLetter) {
			sentences = append(sentences, Phrase{Text: whole.Text[from:to], key: whole.key[from:to], pairs: pairsIn(whole.key[from:to])})
		}
		start = end
	}
	for i, r := range whole.key {
		if end := i + utf8.RuneLen(r); endsSentence(whole.key[start:i], r, whole.key[end:]) {
			add(end)
		}
	}
	add(len(whole.key))
	return sentences
}

func endsSentence(before string, mark rune, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	switch mark {
	case '\n':
		return true
	case '。', '！', '？':
		return next != '）' && next != ')'
	case '!', '?':
		return next == ' ' || isHan(next)
	case '.':
		word := strings.TrimPrefix(before[strings.LastIndexByte(before, ' ')+1:], "(")
		return next == ' ' && word != "" && !strings.HasSuffix(word, ".") && !strings.HasSuffix(word, "/") &&
			word != "e.g" && word != "i.e" && word != "vs"
	}
	return false
}

// Clause is a part of a sentence between commas or the like.
type Clause struct {
	Phrase
	Start, End int // byte offsets in the sentence
}

// Clauses splits a sentence. What is in brackets stays in one piece.
func (p Phrase) Clauses() []Clause {
	var clauses []Clause
	start, depth := 0, 0
	add := func(end int) {
		if part := p.Slice(start, end); part.Text != "" {
			clauses = append(clauses, Clause{Phrase: part, Start: start, End: end})
		}
		start = end
	}
	for i, r := range p.key {
		switch {
		case r == '(' || r == '（':
			depth++
		case r == ')' || r == '）':
			depth = max(depth-1, 0)
		case depth == 0 && breaksAt(p.key, i):
			add(i)
		}
	}
	add(len(p.key))
	return clauses
}

// breaksAt reports whether the character at an offset ends a clause. The marks
// of English do not within a token, as in "main.go:12" or "1,000".
func breaksAt(key string, at int) bool {
	mark, size := utf8.DecodeRuneInString(key[at:])
	switch mark {
	case '，', '；', '：', '—', '\n', '。', '！', '？':
		return at == 0 || mark != '。' && mark != '！' && mark != '？' || at+size < len(key)
	case ',', ';', ':':
		previous, _ := utf8.DecodeLastRuneInString(key[:at])
		next, _ := utf8.DecodeRuneInString(key[at+size:])
		return next == ' ' || next >= utf8.RuneSelf || isHan(previous)
	}
	return false
}

// CutLabel splits "label: rest" at its first colon.
func (p Phrase) CutLabel() (label, rest Phrase, found bool) {
	for i, r := range p.key {
		if (r == ':' || r == '：') && breaksAt(p.key, i) {
			return p.Slice(0, i), p.From(i), true
		}
	}
	return p, Phrase{}, false
}

// IsChinese reports whether a text holds any Chinese.
func IsChinese(text string) bool { return strings.ContainsFunc(text, isHan) }

// IsTraditional reports whether a text holds Traditional characters.
func IsTraditional(text string) bool {
	simplified := simplifiedForms()
	return strings.ContainsFunc(text, func(r rune) bool { return simplified[r] != 0 })
}

func isHan(r rune) bool { return r >= '\u4e00' && r <= '\u9fff' }

func isWordByte(b byte) bool { return b >= 'a' && b <= 'z' || b >= '0' && b <= '9' || b == '_' }
