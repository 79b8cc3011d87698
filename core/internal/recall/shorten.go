package recall

import (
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
	cureLabel = phrase.Pattern(`(?i)(?:\b(?:fix|solution|workaround|what worked|it worked after|next)|修复|修復|解决|解決|办法|辦法|方案|做法|即可|下一步)\s*[:：]`)
	cureWords = phrase.Pattern(`(?i)\b(?:fixed|the fix|to fix|solved|resolved|instead|work around)\b|解决|解決|修复|修復|改为|改為|改成|改用|换成|換成`)

	clauseStart   = phrase.Pattern(`[.!?;,]\s+|[。！？；，]|\n\s*`)
	sentenceStart = phrase.Pattern(`[.!?;]\s+|[。！？；]|\n\s*`)
)

// cureIn returns the offset at which a text says what to do, or 0 if it starts with
// that or has no such part. A fix that does not say which part that is ends with it.
func cureIn(text string, kind memory.Kind) int {
	if strings.ContainsAny(text, ":：") { // far quicker than the pattern, on every memory of a briefing
		if at := cureLabel().FindStringIndex(text); at != nil {
			return lastEnd(clauseStart().FindAllStringIndex(text[:at[0]], -1), at[0])
		}
	}
	if kind == memory.Preference || kind == memory.Decision { // these state their point first
		return 0
	}
	if all := cureWords().FindAllStringIndex(text, -1); all != nil {
		at := all[len(all)-1][0]
		return lastEnd(clauseStart().FindAllStringIndex(text[:at], -1), at)
	}
	if kind != memory.Fix {
		return 0
	}
	return lastEnd(sentenceStart().FindAllStringIndex(strings.TrimRight(text, ".!?;。！？； "), -1), 0)
}

// lastEnd returns where the last of some separators ends. If that is far before
// the offset of a cue, or there is none, it returns that offset.
func lastEnd(separators [][]int, cue int) int {
	const maxLeadBytes = 80
	end := 0
	if len(separators) > 0 {
		end = separators[len(separators)-1][1]
	}
	if cue-end > maxLeadBytes {
		return cue
	}
	return end
}
