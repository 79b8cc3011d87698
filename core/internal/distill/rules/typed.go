package rules

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// longestTyped is the size in bytes past which a prompt is taken to be mostly
// pasted, marked or not. Only its first and last lines then count as typed.
const longestTyped = 1800

var (
	pastedSpan = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?s)<pasted_content.*?(</pasted_content[^>]*>|$)|```.*?(```|$)|\"\"\".*?\"\"\"")
	})
	placeholder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\[(Image|Pasted text)[^\]]*\]`)
	})
	// foreignLine is a quotation, a log, a stack frame, code or someone's part in a dialogue.
	foreignLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\s{4}|\t|\s*([>$#|{}<+@]|//|/\*|--|at \S+[.(]|File "|\[?\d{2,4}[-:/]\d\d|\[\w+\]|(User|Human|Assistant|Agent|From|Subject):))|[{};]\s*$`)
	})
)

// typedIn returns the sentences of a prompt that the user wrote as their own,
// without what they pasted, quoted or handed over to be worked on.
func typedIn(e memory.Exchange) []phrase.Phrase {
	text := e.Prompt
	if e.Via == memory.ViaCommand {
		_, text, _ = strings.Cut(text, " ")
	}
	text = placeholder().ReplaceAllString(pastedSpan().ReplaceAllString(text, "\n\x00\n"), "")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(text) > longestTyped && len(lines) > 2 {
		lines = []string{lines[0], lines[len(lines)-1]}
	}
	var typed []phrase.Phrase
	handedOver := false
	for _, line := range lines {
		if line == "\x00" { // a marked paste was what had been announced
			handedOver = false
			continue
		}
		if handedOver || len(line) > longestTyped || foreignLine().MatchString(line) || isOutput(line) {
			continue
		}
		line, _ = cutListMark(line)
		for _, s := range phrase.Sentences(line) {
			if intro, _, found := s.CutLabel(); found && intro.Has(handingOver) && !intro.Has(ownList) {
				typed, handedOver = append(typed, intro), true
				break
			}
			typed = append(typed, s)
		}
	}
	return typed
}

// isOutput reports whether a line is a program's error with nothing typed before it.
func isOutput(line string) bool {
	if program, message, found := strings.Cut(line, ": "); found && !strings.Contains(program, " ") && !phrase.IsChinese(line) &&
		failureMark().MatchString(message) && !phrase.Of(program).Has(ownLabel) {
		return true
	}
	start := errorMark().FindStringIndex(line)
	return start != nil && !phrase.IsChinese(line) && len(strings.FieldsFunc(line[:start[0]], unicode.IsSpace)) <= 2
}
