// Package compare tells how two memories bear on each other, by their wording in
// Chinese and English and with no model. A wrong merge costs far more than a
// missed one, so it is sure of little, and says so of the rest.
package compare

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// Claim is what a text asserts.
type Claim struct {
	words  words // all of it
	gist   words // without its reasons
	held   words // the gist, without what it says was left behind
	terms  []string
	change change // zero unless it says that a thing has gone
	hedged bool   // it is a plan or a question, or holds only in part
	aimed  bool   // it puts the purpose last, as in "Redis for caching"
}

// Of reads a text.
func Of(text string) Claim {
	text = normalize(text)
	whole, gist := phrase.Of(text), withoutReasons(text)
	c := Claim{
		words: wordsOf(whole.Text), gist: wordsOf(gist.Text),
		hedged: gist.Has(hedges),
	}
	c.terms = c.words.stems()
	if start, _, found := gist.Find(purpose); found {
		c.aimed = start > 0
	}
	if c.change, c.held = changeIn(gist); c.change.old == nil {
		c.held = c.gist
	}
	return c
}

func withoutReasons(text string) phrase.Phrase {
	var gist strings.Builder
	for _, sentence := range phrase.Sentences(text) {
		if start, _, found := sentence.Find(reasons); found {
			sentence = sentence.Slice(0, start)
		}
		gist.WriteString(sentence.Text + "\n")
	}
	return phrase.Of(gist.String())
}

// Relation is how a later claim bears on an earlier one.
type Relation int

// The relations, from the weakest. Only the last two are sure.
const (
	Unrelated Relation = iota
	Related            // about the same things, which only a model can weigh
	Similar            // may say the same
	Conflicts          // may contradict or replace it
	Replaces
	Same
)

// The shares of their words that two claims must have in common.
const (
	whenRelated = 0.35
	whenSimilar = 0.65
)

// longestWeighed is the most words of a claim. A longer text is a document, which
// can only be the same as another.
const longestWeighed = 500

// Compare returns how newer bears on older.
func Compare(older, newer Claim) Relation {
	if same(older, newer) {
		return Same
	}
	if max(len(older.words), len(newer.words)) > longestWeighed {
		return Unrelated
	}
	if r := max(newer.leavesBehind(older), newer.revalues(older)); r != Unrelated {
		return r
	}
	if older.leavesBehind(newer) == Replaces {
		return Conflicts // it has come back, or this is a slip
	}
	switch shared := overlap(older.terms, newer.terms); {
	case shared >= whenSimilar && slices.Equal(older.words.marks(), newer.words.marks()):
		return Similar
	case shared >= whenRelated:
		return Related
	}
	return Unrelated
}

// same takes the same words in the same order, except that the purpose may
// come first or last.
func same(a, b Claim) bool {
	if len(a.words) == 0 || len(a.words) != len(b.words) || !slices.Equal(a.terms, b.terms) || !slices.Equal(a.change.old.spellings(), b.change.old.spellings()) {
		return false
	}
	first, second := a.words.spellings(), b.words.spellings()
	if slices.Equal(first, second) {
		return true
	}
	if a.aimed == b.aimed || len(first) > longestWeighed || !slices.Equal(a.words.marks(), b.words.marks()) || a.words.count(negation) > 0 {
		return false
	}
	for i := range first {
		if slices.Equal(slices.Concat(first[i:], first[:i]), second) {
			return true
		}
	}
	return false
}

// Departs reports whether the claim has a number or a name that the other lacks,
// has one word in the place of another, or differs in what it negates. It is then
// no repeat of it.
func (c Claim) Departs(from Claim) bool {
	if slices.ContainsFunc(c.words, func(w word) bool { return (w.sort == number || w.sort == name) && !from.words.has(w) }) {
		return true
	}
	was, is, before, after := difference(from.words, c.words)
	if before+after > 0 && len(was) > 0 && len(is) > 0 && max(was.weight(), is.weight()) <= longestValue {
		return true
	}
	if slices.Equal(c.terms, from.terms) && !slices.Equal(c.words.marks(), from.words.marks()) {
		return true // the same names, in other roles
	}
	if c.words.isChinese() != from.words.isChinese() {
		return (c.words.count(negation) > 0) != (from.words.count(negation) > 0)
	}
	return slices.ContainsFunc(c.words, func(w word) bool {
		return from.words.has(w) && c.words.affirms(w) != from.words.affirms(w)
	})
}

// Terms returns the claim's distinct words, to find claims like it by.
func (c Claim) Terms() []string { return c.terms }

// Outdates returns words of which an earlier claim must hold all, for this one
// to replace it. There are none if it tells of no change.
func (c Claim) Outdates() [][]string {
	var needed [][]string
	if c.change.old != nil {
		needed = append(needed, c.change.old.stems())
	}
	subject := slices.DeleteFunc(slices.Clone(c.held), func(w word) bool { return w.changed && w.sort != plain })
	if len(subject) > 0 && len(subject) < len(c.held) {
		needed = append(needed, subject.stems())
	}
	return needed
}
