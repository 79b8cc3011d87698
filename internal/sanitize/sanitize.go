// Package sanitize makes stored text safe to hand to an agent: it can then neither
// drive a terminal, nor hide words from the user, nor pass for the agent's own markup.
package sanitize

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// frameTag matches the start of a tag with which jiyi or an agent frames its own messages.
var frameTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)<([\s\pZ/]*(?:jiyi-memory|system-reminder))`)
})

// Text drops control and invisible characters, turns every kind of line break into
// a line feed, and escapes the tags that frame messages.
func Text(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || ' ' <= r && r <= '~':
			return r
		case r == '\r' || unicode.In(r, unicode.Zl, unicode.Zp):
			return '\n'
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
	if !strings.Contains(text, "<") { // far quicker than the pattern, on every memory of a briefing
		return text
	}
	return frameTag().ReplaceAllString(text, "&lt;$1")
}
