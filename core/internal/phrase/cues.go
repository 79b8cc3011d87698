package phrase

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// Cues is a list of expressions that signal one thing.
type Cues struct {
	parsed func() []cue
}

// NewCues takes expressions in lower case and Simplified Chinese, parted by "|"
// or line ends. English ones match whole words. Within an expression:
//
//	^  is the start of a clause, after any lead-in such as "ok so" or "那么"
//	$  is the end of a clause
//	…  is any text within the clause
//	*  is the rest of a word, or the start of the next one in "stop *ing"
func NewCues(list string) Cues {
	return Cues{parsed: sync.OnceValue(func() []cue {
		var cues []cue
		for _, text := range strings.FieldsFunc(list, func(r rune) bool { return r == '|' || r == '\n' }) {
			if text = strings.TrimSpace(text); text != "" {
				cues = append(cues, parseCue(text))
			}
		}
		return cues
	})}
}

// Has reports whether the phrase holds any of the cues.
func (p Phrase) Has(cues Cues) bool {
	_, _, found := p.Find(cues)
	return found
}

// Find returns the offsets of the first cue in the phrase, and of the longest
// if several start there.
func (p Phrase) Find(cues Cues) (start, end int, found bool) {
	list := cues.parsed()
	for i := range list {
		if !p.pairs.holds(&list[i].pairs) {
			continue
		}
		if s, e := list[i].find(p.key); s >= 0 && (!found || s < start || s == start && e > end) {
			start, end, found = s, e, true
		}
	}
	return start, end, found
}

// FindLast is Find for the last cue in the phrase.
func (p Phrase) FindLast(cues Cues) (start, end int, found bool) {
	for {
		s, e, more := Phrase{Text: p.Text[end:], key: p.key[end:], pairs: p.pairs}.Find(cues)
		if !more {
			return start, end, found
		}
		start, end, found = end+s, end+e, true
	}
}

// WithoutLeadIn returns the phrase from its first word that means something.
func (p Phrase) WithoutLeadIn() Phrase {
	return p.From(len(p.key) - len(skipWords(p.key, interjections())))
}

type cue struct {
	parts          []part
	pairs          pairs  // of the first part
	ending         string // of the word that must follow
	atStart, atEnd bool
}

type part struct {
	text string
	open bool // it may end within a word
}

func parseCue(text string) cue {
	var c cue
	text, c.atStart = strings.CutPrefix(text, "^")
	text, c.atEnd = strings.CutSuffix(text, "$")
	text, c.ending, _ = strings.Cut(text, " *")
	for piece := range strings.SplitSeq(text, "…") {
		var p part
		p.text, p.open = strings.CutSuffix(strings.TrimSpace(piece), "*")
		c.parts = append(c.parts, p)
	}
	c.pairs = pairsIn(c.parts[0].text)
	return c
}

func (c *cue) find(key string) (start, end int) {
	for from := 0; ; from = end {
		if start, end = c.parts[0].find(key, from); start < 0 {
			return -1, -1
		}
		if c.atStart && skipWords(key[clauseStart(key, start):start], leadIns()) != "" {
			continue
		}
		if last := c.finish(key[:clauseEnd(key, end)], end); last >= 0 {
			return start, last
		}
	}
}

// finish matches what follows the first part, in a key that ends with the clause.
func (c *cue) finish(key string, end int) int {
	for _, p := range c.parts[1:] {
		if _, end = p.find(key, end); end < 0 {
			return -1
		}
	}
	if c.ending != "" {
		rest := skipWords(key[end:], adverbs())
		word, _, _ := strings.Cut(rest, " ")
		if !strings.HasSuffix(word, c.ending) {
			return -1
		}
		end = len(key) - len(rest) + len(word)
	}
	if c.atEnd && strings.Trim(key[end:], " .!?。！？~～啊呀哈哦啦") != "" {
		return -1
	}
	return end
}

func (p part) find(key string, from int) (start, end int) {
	for {
		i := strings.Index(key[from:], p.text)
		if i < 0 {
			return -1, -1
		}
		start, end = from+i, from+i+len(p.text)
		for p.open && end < len(key) && isWordByte(key[end]) {
			end++
		}
		if !withinWord(key, start) && !withinWord(key, end) {
			return start, end
		}
		from = start + 1
	}
}

func withinWord(key string, at int) bool {
	return at > 0 && at < len(key) && isWordByte(key[at-1]) && isWordByte(key[at])
}

func clauseStart(key string, at int) int {
	for at > 0 {
		_, size := utf8.DecodeLastRuneInString(key[:at])
		if breaksAt(key, at-size) || strings.HasSuffix(key[:at], ". ") || strings.HasSuffix(key[:at], "! ") {
			break
		}
		at -= size
	}
	return at
}

func clauseEnd(key string, at int) int {
	for i := range key[at:] {
		if breaksAt(key, at+i) || strings.HasPrefix(key[at+i:], ". ") || strings.HasPrefix(key[at+i:], "! ") {
			return at + i
		}
	}
	return len(key)
}

// skipWords returns the key without the words, and the punctuation, it starts with.
func skipWords(key string, words []cue) string {
	for {
		key = strings.TrimLeft(key, " \t,，、:：!！-—(（")
		longest := 0
		for _, word := range words {
			text := word.parts[0].text
			if strings.HasPrefix(key, text) && !withinWord(key, len(text)) && (!word.atEnd || clauseEnd(key, len(text)) == len(text)) {
				longest = max(longest, len(text))
			}
		}
		if longest == 0 {
			return key
		}
		key = key[longest:]
	}
}
