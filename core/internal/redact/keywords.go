package redact

import (
	"regexp"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
)

// keywordIndex finds, in one pass over a text, the rules whose keywords occur in it.
type keywordIndex[Rule any] struct {
	trie  *ahocorasick.Trie
	rules [][]Rule // by the keyword's number
}

func newKeywordIndex[Rule any](rules []Rule, keywordsOf func(Rule) []string) keywordIndex[Rule] {
	var x keywordIndex[Rule]
	builder, numbers := ahocorasick.NewTrieBuilder(), map[string]int{}
	for _, rule := range rules {
		for _, keyword := range keywordsOf(rule) {
			if _, known := numbers[keyword]; !known {
				numbers[keyword] = len(x.rules)
				x.rules = append(x.rules, nil)
				builder.AddString(keyword)
			}
			x.rules[numbers[keyword]] = append(x.rules[numbers[keyword]], rule)
		}
	}
	x.trie = builder.Build()
	return x
}

// forEachMatch calls visit for every occurrence of a keyword, in the order in which they end.
func (x keywordIndex[Rule]) forEachMatch(lower []byte, visit func(rule Rule, keyword span)) {
	x.trie.Walk(lower, func(last, length, number int64) bool {
		for _, rule := range x.rules[number] {
			visit(rule, span{int(last + 1 - length), int(last + 1)})
		}
		return true
	})
}

// lazyRegexp compiles a pattern on first use, so that hooks do not pay for it at start.
func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// firstGroup returns the span of a match's first non-empty group, or else of the
// whole match, shifted by offset.
func firstGroup(match []int, offset int) span {
	for i := 2; i < len(match); i += 2 {
		if match[i] < match[i+1] {
			return span{offset + match[i], offset + match[i+1]}
		}
	}
	return span{offset + match[0], offset + match[1]}
}
