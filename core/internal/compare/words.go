package compare

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// words are the meaningful words of a text, in order.
type words []word

func (ws words) String() string { return strings.Join(ws.spellings(), " ") }

func (ws words) spellings() []string {
	spellings := make([]string, len(ws))
	for i, w := range ws {
		spellings[i] = w.spelling
	}
	return spellings
}

// stems returns the distinct stems, sorted.
func (ws words) stems() []string {
	stems := make([]string, len(ws))
	for i, w := range ws {
		stems[i] = w.stem
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// marks returns the names, numbers and negations, in the order that they first appear.
func (ws words) marks() []string {
	var marks []string
	for _, w := range ws {
		if w.sort == negation || w.sort != plain && !slices.Contains(marks, w.spelling) {
			marks = append(marks, w.spelling)
		}
	}
	return marks
}

func (ws words) count(s sort) int {
	n := 0
	for _, w := range ws {
		if w.sort == s {
			n++
		}
	}
	return n
}

// weight is about how many English words they make.
func (ws words) weight() float64 {
	weight := 0.0
	for _, w := range ws {
		if weight++; phrase.IsChinese(w.stem) {
			weight -= 0.5
		}
	}
	return weight
}

func (ws words) isChinese() bool { return phrase.IsChinese(ws.String()) }

func (ws words) has(w word) bool {
	return slices.ContainsFunc(ws, func(other word) bool { return other.stem == w.stem })
}

// affirms reports whether the word is there, and at least once not negated.
func (ws words) affirms(w word) bool {
	return slices.ContainsFunc(ws, func(other word) bool { return other.stem == w.stem && !other.negated })
}

func (ws words) affirmsAll(wanted words) bool {
	return !slices.ContainsFunc(wanted, func(w word) bool { return !ws.affirms(w) })
}

func (ws words) without(others words) words {
	return slices.DeleteFunc(slices.Clone(ws), others.has)
}

// overlap returns the share of all their distinct words that two sorted lists both have.
func overlap(a, b []string) float64 {
	shared := 0
	for _, stem := range a {
		if _, found := slices.BinarySearch(b, stem); found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(a)+len(b)-shared, 1))
}

func (ws words) uses(w word) bool {
	return slices.ContainsFunc(ws, func(other word) bool { return other.stem == w.stem && other.used })
}
