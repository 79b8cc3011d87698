package recall

import (
	"regexp"
	"strings"
	"unicode"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

const cutMark = "…"

// shorten cuts a text to a cost, marking the cut.
func shorten(text string, limit int) string {
	if cost(text) <= limit {
		return text
	}
	left := limit - cost(cutMark)
	end := strings.IndexFunc(text, func(r rune) bool {
		left -= runeCost(r)
		return left < 0
	})
	return strings.TrimRightFunc(text[:max(end, 0)], unicode.IsSpace) + cutMark
}

// shortenKeepingCure cuts a memory's text to a cost. Where the text goes on from a
// problem to what to do about it, that part gets two thirds of the room.
func shortenKeepingCure(text string, kind memory.Kind, limit int) string {
	at := cureIn(text, kind)
	if at == 0 {
		return shorten(text, limit)
	}
	problem, cure := strings.TrimRightFunc(text[:at], unicode.IsSpace), " "+text[at:]
	cure = shorten(cure, max(limit*2/3, limit-cost(problem)))
	return shorten(problem, limit-cost(cure)) + cure
}

var (
	cureLabel = labelCues("fix", "solution", "workaround", "what worked", "it worked after", "next", "修复", "解决", "办法", "方案", "做法", "即可", "下一步")
	cureWords = phrase.NewCues(`fixed | the fix | to fix | solved | resolved | instead | work around | 解决 | 修复 | 改为 | 改成 | 改用 | 换成`)

	clauseStart   = phrase.Pattern(`[.!?;,]\s+|[。！？；，]|\n\s*`)
	sentenceStart = phrase.Pattern(`[.!?;]\s+|[。！？；]|\n\s*`)
)

// labelCues matches words before a colon of either width, with or without a space.
func labelCues(labels ...string) phrase.Cues {
	var cues []string
	for _, label := range labels {
		cues = append(cues, label+":", label+"：", label+" :", label+" ：")
	}
	return phrase.NewCues(strings.Join(cues, "|"))
}

// cureIn returns the offset at which a text says what to do, or 0 if it starts with
// that or has no such part. A fix that does not say which part that is ends with it.
func cureIn(text string, kind memory.Kind) int {
	p := phrase.Of(strings.ReplaceAll(text, "’", "‘")) // Of would shorten that mark, and so move the offsets
	if at, _, found := p.Find(cureLabel); found {
		return clauseOf(p.Text, at)
	}
	if kind == memory.Preference || kind == memory.Decision { // these state their point first
		return 0
	}
	if at, _, found := p.FindLast(cureWords); found {
		return clauseOf(p.Text, at)
	}
	if kind != memory.Fix {
		return 0
	}
	return lastEnd(sentenceStart(), strings.TrimRight(p.Text, ".!?;。！？； "))
}

// clauseOf returns where the clause with a cue starts or, if that is far before it, the cue's own offset.
func clauseOf(text string, cue int) int {
	const maxLeadBytes = 80
	if start := lastEnd(clauseStart(), text[:cue]); cue-start <= maxLeadBytes {
		return start
	}
	return cue
}

// lastEnd returns where the last separator in a text ends, or 0.
func lastEnd(separator *regexp.Regexp, text string) int {
	all := separator.FindAllStringIndex(text, -1)
	if all == nil {
		return 0
	}
	return all[len(all)-1][1]
}
