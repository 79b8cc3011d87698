package compare

import (
	"slices"

	"jiyi/core/internal/phrase"
)

// change is a thing that was left behind, as in "we replaced the Redis cache
// with Valkey in the API".
type change struct {
	old, new words // Redis, and Valkey; new is empty where a thing just went
	scope    words // what it is limited to: cache, API
}

// form is a way to tell of a change: an opening, one thing, a link and another.
// The opening or the link may be missing.
type form struct {
	opening, link *phrase.Cues
	given         *phrase.Cues // what else the clause must hold, if anything
	newFirst      bool
}

// changeIn returns the first change that a text tells of, and the text's words
// without the thing that went.
func changeIn(text phrase.Phrase) (change, words) {
	for _, clause := range text.Clauses() {
		for _, f := range forms {
			lead, old, fresh, found := f.split(clause.Phrase)
			if !found {
				continue
			}
			var c change
			var aroundOld, aroundNew words
			c.old, aroundOld = thingIn(old)
			c.new, aroundNew = thingIn(fresh)
			c.scope = slices.Concat(wordsOf(text.Slice(0, clause.Start).Text), lead, aroundOld, aroundNew).without(c.old).without(c.new)
			if c.old != nil {
				return c, slices.Concat(c.scope, c.new, wordsOf(text.From(clause.End).Text).without(c.old))
			}
		}
	}
	return change{}, nil
}

// split returns the words before a clause's change, and those on its two sides.
func (f form) split(clause phrase.Phrase) (lead, old, fresh words, found bool) {
	if f.given != nil && !clause.Has(*f.given) {
		return nil, nil, nil, false
	}
	wordsIn := func(part phrase.Phrase) words { return wordsAmong(part.Text, clause.Text) }
	rest := clause
	if f.opening != nil {
		start, end, found := clause.Find(*f.opening)
		if !found {
			return nil, nil, nil, false
		}
		lead, rest = wordsIn(clause.Slice(0, start)), clause.From(end)
	}
	if f.link == nil {
		return lead, wordsIn(rest), nil, true
	}
	start, end, found := rest.Find(*f.link)
	if !found {
		return nil, nil, nil, false
	}
	old, fresh = wordsIn(rest.Slice(0, start)), wordsIn(rest.From(end))
	if f.newFirst {
		return lead, fresh, old, len(old) > 0
	}
	return lead, old, fresh, true
}

// thingIn returns the first run of names and numbers, or else the words up to a
// preposition, and the words around that.
func thingIn(phrase words) (thing, around words) {
	if len(phrase) == 0 {
		return nil, nil
	}
	isMark := func(w word) bool { return w.sort == name || w.sort == number }
	start := max(slices.IndexFunc(phrase, isMark), 0)
	end := start + 1
	for end < len(phrase) && !phrase[end].apart && isMark(phrase[end]) == isMark(phrase[start]) {
		end++
	}
	return phrase[start:end], slices.Concat(phrase[:start], phrase[end:])
}

// leavesBehind weighs a claim that a thing has gone against an earlier one that has it.
func (c Claim) leavesBehind(older Claim) Relation {
	ch := c.change
	if ch.old == nil || !older.held.affirmsAll(ch.old) || ch.new != nil && older.held.affirmsAll(ch.new) {
		return Unrelated
	}
	rest := older.held.without(ch.old)
	sameScope := len(ch.scope.without(rest)) == 0 && len(rest.without(ch.scope)) == 0
	named := ch.old.count(name) > 0
	if !sameScope && !named && !slices.ContainsFunc(ch.scope, rest.has) && len(ch.scope)+len(ch.old) > 1 {
		return Unrelated
	}

	// A change without limits ends any one use of the thing, but not what else is known of it.
	const longestPurpose = 3
	everywhere := len(ch.scope) == 0 && ch.old.count(number) < len(ch.old) &&
		(older.held.uses(ch.old[0]) || older.change.new.has(ch.old[0])) && len(rest.marks()) == 0 && rest.weight() <= longestPurpose
	alike := ch.new == nil || ch.old.isChinese() == ch.new.isChinese() && (ch.old[0].sort == number) == (ch.new[0].sort == number)
	if (sameScope || everywhere) && alike && !c.hedged && ch.scope.count(negation) == 0 {
		return Replaces
	}
	return Conflicts
}

// longestValue is the weight of the most words that are one value.
const longestValue = 2

// revalues weighs two claims that differ in one place only.
func (c Claim) revalues(older Claim) Relation {
	was, is, before, after := difference(older.held, c.held)
	const longestUnit = 2
	switch {
	case before+after == 0 || len(was)+len(is) == 0:
		return Unrelated
	case len(was)+len(is) == 1 && was.count(negation)+is.count(negation) == 1:
		return Conflicts
	case len(was) == 0 || len(is) == 0 || was.weight() > longestValue || is.weight() > longestValue:
		return Unrelated
	case !was[0].linked && (before == 0 || after > longestUnit):
		return Unrelated // they are about two different things
	}
	all := slices.Concat(was, is)
	numbers := all.count(number) == len(all)
	names := all.count(name) == len(all) && was[0].linked
	if is[0].changed && !c.hedged && (numbers || names) && c.held.count(negation) == 0 && c.change.new == nil {
		return Replaces
	}
	return Conflicts
}

// difference returns what is left of two lists without their common beginning
// and end, and the lengths of those.
func difference(a, b words) (restOfA, restOfB words, before, after int) {
	for len(a) > 0 && len(b) > 0 && a[0].stem == b[0].stem {
		a, b, before = a[1:], b[1:], before+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1].stem == b[len(b)-1].stem {
		a, b, after = a[:len(a)-1], b[:len(b)-1], after+1
	}
	return a, b, before, after
}
