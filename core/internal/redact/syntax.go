package redact

import (
	"regexp"
	"strings"
	"sync"
)

// syntaxRule matches a credential by its place in a URL, a header or a command line.
type syntaxRule struct {
	keywords string // separated by spaces
	lookBack int    // how far before the keyword the pattern may begin
	required string // text that must occur near the keyword; checked before the slower pattern
	pattern  func() *regexp.Regexp
}

const (
	argument = `(?:'([^'\n]+)'|"([^"\n]+)"|([!#-&(-,.-_a-~][!#-&(-_a-~]*))`
	flags    = `(?:[ \t](?:[^\n|;&]|\\\r?\n)*?)?[ \t]`
	header   = `\\?["']?[ \t]*[:=,][ \t]*\\?["']?`
)

var syntaxRules = sync.OnceValue(func() keywordIndex[syntaxRule] {
	return newKeywordIndex([]syntaxRule{
		{keywords: "://", required: "@", pattern: lazyRegexp(`^://[\w.%+@~-]*:(\d+|\d*[!#-&(-.:-~][!#-&(-.0-~]*|[A-Za-z][\w+=]*/[\w+/=]*)@[\w\[$]`)},
		{keywords: "://", required: "@", pattern: lazyRegexp(`^://([A-Za-z0-9_-]{20,})(?::x-oauth-basic)?@\w`)},
		{keywords: "@tcp( @unix(", lookBack: 100, pattern: lazyRegexp(`\w:([!#-&(-~]+)@(?:tcp|unix)\($`)},
		{keywords: "/hook/ /webhook", pattern: lazyRegexp(`^/(?:hook/([a-f0-9-]{36})|webhook/send\?key=([\w-]{20,})|webhooks/\d+/([\w-]{30,}))`)},
		{keywords: "authorization", pattern: lazyRegexp(`^(?i)authorization` + header + `(?:bearer|basic|token|apikey|bot)[ \t]+([\w.~+/=|:-]*[\d=][\w.~+/=|:-]*|[\w.~+/-]{12,})`)},
		{keywords: "cookie", pattern: lazyRegexp(`^(?i)cookie\\?["']?:[ \t]*\\?["']?([\w.-]+=[\w%.+/=:|~-]{6,}(?:; ?[\w.-]+=[\w%.+/=:|~-]*)*)`)},
		{keywords: "curl", required: "-u", pattern: lazyRegexp(`^curl` + flags + `(?:-u|--user)[ =]?["']?[\w.@+-]*:([!#-&(-_a-~]+)`)},
		{keywords: "mysql mariadb", required: "-p", pattern: lazyRegexp(`^(?:mysql|mariadb)[a-z-]*` + flags + `-p` + argument)},
		{keywords: "sshpass mongo login", required: "-p", lookBack: 7, pattern: lazyRegexp(`^.{0,7}?(?:sshpass|mongo(?:sh|dump|restore|export|import)|(?:docker|podman|az|oc) login)` + flags + `-p ?` + argument)},
		{keywords: "redis-cli", required: "-a", pattern: lazyRegexp(`^redis-cli` + flags + `-a ` + argument)},
		{keywords: "identified", pattern: lazyRegexp(`^(?i)identified (?:with \w+ )?by '([^'\n]+)'`)},
	}, func(s syntaxRule) []string { return strings.Fields(s.keywords) })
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
		if !isPlaceholder(value.in(text)) {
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
