package redact

import (
	"regexp"
	"strings"
	"sync"
)

// syntax is a place where a URL, header or command line holds a credential.
type syntax struct {
	keywords string // separated by spaces
	back     int    // how far before the keyword the pattern may begin
	needs    string // what must follow within reach, checked before the slower pattern
	pattern  func() *regexp.Regexp
}

const (
	argument = `(?:'([^'\n]+)'|"([^"\n]+)"|([!#-&(-,.-_a-~][!#-&(-_a-~]*))`
	flags    = `(?:[ \t](?:[^\n|;&]|\\\r?\n)*?)?[ \t]`
	header   = `\\?["']?[ \t]*[:=,][ \t]*\\?["']?`
)

var syntaxes = sync.OnceValue(func() index[syntax] {
	return newIndex([]syntax{
		{keywords: "://", needs: "@", pattern: lazy(`^://[\w.%+@~-]*:(\d+|\d*[!#-&(-.:-~][!#-&(-.0-~]*|[A-Za-z][\w+=]*/[\w+/=]*)@[\w\[$]`)},
		{keywords: "://", needs: "@", pattern: lazy(`^://([A-Za-z0-9_-]{20,})(?::x-oauth-basic)?@\w`)},
		{keywords: "@tcp( @unix(", back: 100, pattern: lazy(`\w:([!#-&(-~]+)@(?:tcp|unix)\($`)},
		{keywords: "/hook/ /webhook", pattern: lazy(`^/(?:hook/([a-f0-9-]{36})|webhook/send\?key=([\w-]{20,})|webhooks/\d+/([\w-]{30,}))`)},
		{keywords: "authorization", pattern: lazy(`^(?i)authorization` + header + `(?:bearer|basic|token|apikey|bot)[ \t]+([\w.~+/=|:-]*[\d=][\w.~+/=|:-]*|[\w.~+/-]{12,})`)},
		{keywords: "cookie", pattern: lazy(`^(?i)cookie\\?["']?:[ \t]*\\?["']?([\w.-]+=[\w%.+/=:|~-]{6,}(?:; ?[\w.-]+=[\w%.+/=:|~-]*)*)`)},
		{keywords: "curl", needs: "-u", pattern: lazy(`^curl` + flags + `(?:-u|--user)[ =]?["']?[\w.@+-]*:([!#-&(-_a-~]+)`)},
		{keywords: "mysql mariadb", needs: "-p", pattern: lazy(`^(?:mysql|mariadb)[a-z-]*` + flags + `-p` + argument)},
		{keywords: "sshpass mongo login", needs: "-p", back: 7, pattern: lazy(`^.{0,7}?(?:sshpass|mongo(?:sh|dump|restore|export|import)|(?:docker|podman|az|oc) login)` + flags + `-p ?` + argument)},
		{keywords: "redis-cli", needs: "-a", pattern: lazy(`^redis-cli` + flags + `-a ` + argument)},
		{keywords: "identified", pattern: lazy(`^(?i)identified (?:with \w+ )?by '([^'\n]+)'`)},
	}, func(s syntax) []string { return strings.Fields(s.keywords) })
})

func bySyntax(text string, lower []byte) []span {
	const reach = 400 // of a pattern past its keyword, which keeps the time linear
	var found []span
	syntaxes().each(lower, func(rule syntax, keyword span) {
		if len(found) > 0 && keyword.start < found[len(found)-1].end {
			return
		}
		window := span{max(0, keyword.start-rule.back), min(len(text), keyword.end+reach)}
		if text[keyword.start] == '@' {
			window.end = keyword.end
		}
		if !strings.Contains(window.in(text), rule.needs) {
			return
		}
		match := rule.pattern().FindStringSubmatchIndex(window.in(text))
		if match == nil {
			return
		}
		value := captured(match, window.start)
		if value.end == keyword.end+reach {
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
