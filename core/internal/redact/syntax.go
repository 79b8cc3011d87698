package redact

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// syntaxRule matches a credential by its place in a URL, a header, a command line or a call.
type syntaxRule struct {
	keywords string // separated by spaces
	lookBack int    // how far before the keyword the pattern may begin
	required string // text that must occur near the keyword; checked before the slower pattern
	pattern  func() *regexp.Regexp
	accept   func(value string) bool // if set, it tells a credential from other values in that place
}

var syntaxRules = sync.OnceValue(func() keywordIndex[syntaxRule] {
	return newKeywordIndex(slices.Concat(urlRules, commandRules, codeRules), func(s syntaxRule) []string { return strings.Fields(s.keywords) })
})

func findBySyntax(text string, lower []byte) []span {
	const lookAhead = 400 // how far a pattern reads past its keyword, which keeps the time linear
	var found []span
	syntaxRules().forEachMatch(lower, func(rule syntaxRule, keyword span) {
		if len(found) > 0 && keyword.start < found[len(found)-1].end {
			return
		}
		window := span{max(0, keyword.start-rule.lookBack), min(len(text), keyword.end+lookAhead)}
		if text[keyword.start] == '@' { // as in user:password@tcp(, the password comes before the keyword
			window.end = keyword.end
		}
		if !strings.Contains(window.in(text), rule.required) {
			return
		}
		match := rule.pattern().FindStringSubmatchIndex(window.in(text))
		if match == nil {
			return
		}
		value := firstGroup(match, window.start)
		if value.end == keyword.end+lookAhead { // the window cut the value short
			value.end = lineEnd(text, value.end)
		}
		if !isPlaceholder(value.in(text)) && (rule.accept == nil || rule.accept(value.in(text))) {
			found = append(found, value)
		}
	})
	return found
}

func lineEnd(text string, from int) int {
	if i := strings.IndexAny(text[from:], "\r\n\"'"); i >= 0 {
		return from + i
	}
	return len(text)
}
