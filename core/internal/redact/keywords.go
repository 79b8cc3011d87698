package redact

import (
	"regexp"
	"sync"

	ahocorasick "github.com/BobuSumisu/aho-corasick"
)

// index finds, in one pass over a text, the rules whose keywords occur in it.
type index[Rule any] struct {
	trie  *ahocorasick.Trie
	rules [][]Rule // by the keyword's number
}

func newIndex[Rule any](rules []Rule, keywordsOf func(Rule) []string) index[Rule] {
	var x index[Rule]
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

// each visits every occurrence of a keyword, in the order in which they end.
func (x index[Rule]) each(lower []byte, visit func(rule Rule, keyword span)) {
	x.trie.Walk(lower, func(last, length, number int64) bool {
		for _, rule := range x.rules[number] {
			visit(rule, span{int(last + 1 - length), int(last + 1)})
		}
		return true
	})
}

// lazy compiles a pattern when it is first needed.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// captured returns the first group of a match that holds text, or else the
// whole match, moved by offset.
func captured(match []int, offset int) span {
	for i := 2; i < len(match); i += 2 {
		if match[i] < match[i+1] {
			return span{offset + match[i], offset + match[i+1]}
		}
	}
	return span{offset + match[0], offset + match[1]}
}
