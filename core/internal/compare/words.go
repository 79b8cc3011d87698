package compare

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// words are the meaningful words of a text, in order.
type words []word

func (ws words) String() string { return strings.Join(ws.spellings(), " ") }

// text returns one of the runs as it is written.
func (ws words) text() string {
	var text strings.Builder
	for _, w := range ws {
		text.WriteString(w.text)
	}
	return text.String()
}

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

// specifics returns the names, numbers and negations, in the order that they first appear.
func (ws words) specifics() []string {
	var found []string
	for _, w := range ws {
		if w.class == negation || w.class != ordinary && !slices.Contains(found, w.spelling) {
			found = append(found, w.spelling)
		}
	}
	return found
}

func sameSpecifics(a, b words) bool { return slices.Equal(a.specifics(), b.specifics()) }

// sameWords reports whether two lists have the same words, in any order.
func sameWords(a, b words) bool { return a.hasAll(b) && b.hasAll(a) }

func (ws words) count(c class) int {
	n := 0
	for _, w := range ws {
		if w.class == c {
			n++
		}
	}
	return n
}

// weight is about how many English words they make.
func (ws words) weight() float64 {
	weight := 0.0
	for _, w := range ws {
		if phrase.IsChinese(w.stem) {
			weight += 0.5
		} else {
			weight++
		}
	}
	return weight
}

func (ws words) isChinese() bool { return phrase.IsChinese(ws.String()) }

func (ws words) any(matches func(word) bool) bool { return slices.ContainsFunc(ws, matches) }

func (ws words) has(w word) bool {
	return ws.any(func(other word) bool { return other.stem == w.stem })
}

func (ws words) hasAll(wanted words) bool {
	return !wanted.any(func(w word) bool { return !ws.has(w) })
}

// affirms reports whether the word is there, and at least once not negated.
func (ws words) affirms(w word) bool {
	return ws.any(func(other word) bool { return other.stem == w.stem && !other.negated })
}

func (ws words) affirmsAll(wanted words) bool {
	return !wanted.any(func(w word) bool { return !ws.affirms(w) })
}

func (ws words) filter(keep func(word) bool) words {
	var kept words
	for _, w := range ws {
		if keep(w) {
			kept = append(kept, w)
		}
	}
	return kept
}

func (ws words) without(others words) words {
	return ws.filter(func(w word) bool { return !others.has(w) })
}

func (ws words) withoutClass(c class) words {
	return ws.filter(func(w word) bool { return w.class != c })
}

// runs splits the words into English words and unbroken runs of Chinese characters.
func (ws words) runs() []words {
	var runs []words
	for i, w := range ws {
		if i > 0 && w.joined {
			runs[len(runs)-1] = append(runs[len(runs)-1], w)
		} else {
			runs = append(runs, words{w})
		}
	}
	return runs
}

// sharesWordWith reports whether both lists have one English word, or one pair of
// adjacent Chinese characters.
func (ws words) sharesWordWith(others words) bool {
	text := " " + others.String() + " "
	for i, w := range ws {
		if !phrase.IsChinese(w.stem) && others.has(w) {
			return true
		}
		if i > 0 && w.joined && strings.Contains(text, " "+ws[i-1:i+1].String()+" ") {
			return true
		}
	}
	return false
}

// firstThing returns the names and numbers, or else the ordinary words, that the
// list starts with, up to a preposition, a verb or a pause.
func (ws words) firstThing() words {
	if len(ws) == 0 {
		return nil
	}
	end := 1
	for end < len(ws) && ws[end].follows == content && ws[end].class != negation && isNameOrNumber(ws[end]) == isNameOrNumber(ws[0]) {
		end++
	}
	return ws[:end]
}

// head returns the first English word, or the first two Chinese characters.
func (ws words) head() words {
	if len(ws) > 1 && ws[1].joined {
		return ws[:2]
	}
	return ws[:min(len(ws), 1)]
}

// thingAt returns the thing that starts at the first word that matches, if any.
func (ws words) thingAt(starts func(word) bool) words {
	i := slices.IndexFunc(ws, starts)
	if i < 0 {
		return nil
	}
	return ws[i:].firstThing()
}
