package rules

import (
	"strings"

	"jiyi/core/internal/phrase"
)

// block is a paragraph or a list of the assistant's Markdown, with its heading.
type block struct {
	sentences []phrase.Phrase
	list      bool
}

var (
	// notProse is code, reasoning or a table.
	notProse = phrase.Pattern("(?s:```.*?(?:```|$))|(?s:<thinking>.*?(?:</thinking>|$))|(?m:^[ \\t]*\\|.*$)")

	// cutLines are the two broken lines around the place where a long text was shortened.
	cutLines = phrase.Pattern(`.*\n\[…\]\n.*`)

	marks = phrase.Pattern(`\*\*|[\p{So}\x{FE0F}]|^>\s*|^\[[ x]\] `)
	blank = phrase.Pattern(`\n\s*\n`)
)

// omitted is a paragraph that stands for one that is left out.
const omitted = "\n\n\x00\n\n"

// blocksOf splits Markdown into blocks of plain sentences.
func blocksOf(markdown string) []block {
	var blocks []block
	var current block
	markdown = notProse().ReplaceAllString(cutLines().ReplaceAllString(markdown, omitted), omitted)
	for _, paragraph := range blank().Split(markdown, -1) {
		if strings.TrimSpace(paragraph) == "\x00" { // what announced it makes no sense without it
			current.sentences = withoutOpenEnd(current.sentences)
		} else {
			current.add(paragraph)
		}
		if n := len(current.sentences); n > 0 && !opensList(current.sentences[n-1].Text) {
			blocks, current = append(blocks, current), block{}
		}
	}
	return blocks
}

// add appends a paragraph's sentences. Of several labels in a row, it keeps the last.
func (b *block) add(paragraph string) {
	for line := range strings.Lines(paragraph) {
		line = headingAsLabel(strings.TrimSpace(line))
		item := phrase.WithoutListMark(line)
		b.list = b.list || item != line
		for _, s := range phrase.Sentences(marks().ReplaceAllString(item, "")) {
			if opensList(s.Text) {
				b.sentences = withoutOpenEnd(b.sentences)
			}
			b.sentences = append(b.sentences, s)
		}
	}
}

// withoutOpenEnd drops the last sentences if they announce something that does not follow.
func withoutOpenEnd(sentences []phrase.Phrase) []phrase.Phrase {
	for len(sentences) > 0 && opensList(sentences[len(sentences)-1].Text) {
		sentences = sentences[:len(sentences)-1]
	}
	return sentences
}

// headingAsLabel returns a heading as words with a colon, and any other line as it is.
func headingAsLabel(line string) string {
	const maxBoldBytes = 70
	bold := len(line) <= maxBoldBytes && strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimRight(line, ":："), "**")
	if !bold && !strings.HasPrefix(line, "#") {
		return line
	}
	label := strings.Trim(line, "#*:：. ")
	if phrase.IsChinese(label) {
		return label + "："
	}
	return label + ":"
}

// opensList reports whether a sentence ends in a colon.
func opensList(sentence string) bool {
	return strings.HasSuffix(sentence, ":") || strings.HasSuffix(sentence, "：")
}

// isAside reports whether a sentence of the assistant's tells nothing that lasts: it
// announces the next step, asks, exclaims, reports that checks pass, or was cut off.
func isAside(s phrase.Phrase) bool {
	const maxStatusBytes = 80
	return s.Has(narrates) || strings.TrimRight(s.Text, "?？!！…") != s.Text || s.Has(reportsChecks) && len(s.Text) <= maxStatusBytes
}
