package compare

import (
	"slices"

	"jiyi/core/internal/phrase"
)

// replacement names a thing that is no longer used, as in "we replaced the Redis
// cache with Valkey in the API".
type replacement struct {
	old, new  words // Redis and Valkey; new is empty if nothing took its place
	scope     words // what it is limited to: cache, API
	remarks   words // of earlier clauses, which may limit it too
	tentative bool  // it is a plan, a question or the like
	ambiguous bool  // old may be the setting that changed, and not its value
}

// pattern is one way to word a replacement: an opening, one thing, a separator
// and another thing. The opening or the separator may be missing.
type pattern struct {
	opening, separator *phrase.Cues
	needsChangeVerb    bool
	newFirst           bool
	ambiguous          bool
}

// replacementIn returns the first replacement in the clauses, and all their words
// but the replaced thing.
func replacementIn(clauses []clause) (r replacement, current words, found bool) {
	for _, c := range clauses {
		for _, p := range patterns {
			lead, oldSide, newSide := p.split(c.Phrase)
			if len(oldSide) == 0 {
				continue
			}
			old, aroundOld := thingIn(oldSide)
			fresh, aroundNew := thingIn(newSide)
			limits, remarks := c.context()
			r = replacement{
				old: old, new: fresh, tentative: c.isTentative(), ambiguous: p.ambiguous,
				scope:   slices.Concat(limits, lead, aroundOld, aroundNew).without(old).without(fresh),
				remarks: remarks.without(old).without(fresh),
			}
			return r, slices.Concat(r.remarks, r.scope, fresh, wordsOf(c.after.Text).without(old)), true
		}
	}
	return replacement{}, nil, false
}

// split returns a clause's words before the pattern, and on its two sides. It
// returns none if the pattern does not match.
func (p pattern) split(c phrase.Phrase) (lead, oldSide, newSide words) {
	wordsIn := func(part phrase.Phrase) words { return wordsAmong(part.Text, c.Text) }
	rest := c
	if p.opening != nil {
		start, end, found := c.Find(*p.opening)
		if !found {
			return nil, nil, nil
		}
		lead, rest = wordsIn(c.Slice(0, start)), c.From(end)
	}
	if p.separator == nil {
		return lead, wordsIn(rest), nil
	}
	start, end, found := rest.Find(*p.separator)
	if !found || p.needsChangeVerb && !hasChangeVerb(c.Text) {
		return nil, nil, nil
	}
	first, second := wordsIn(rest.Slice(0, start)), wordsIn(rest.From(end))
	switch {
	case !p.newFirst:
		return lead, first, second
	case len(first) == 0:
		return nil, nil, nil
	}
	// In "the API uses zod instead of yup", the new thing starts after the verb.
	if i := slices.IndexFunc(first, isUsed); i > 0 {
		return slices.Concat(lead, first[:i]), second, first[i:]
	}
	return lead, second, first
}

func hasChangeVerb(text string) bool {
	for text != "" {
		token, role := firstToken(text)
		if role == changeVerb {
			return true
		}
		text = text[len(token):]
	}
	return false
}

// thingIn returns the first run of names and numbers, or else the words up to a
// preposition, and the words around that.
func thingIn(side words) (thing, around words) {
	start := max(slices.IndexFunc(side, isNameOrNumber), 0)
	thing = side[start:].firstThing()
	return thing, slices.Concat(side[:start], side[start+len(thing):])
}

// byReplacement compares a statement that a thing was replaced with an earlier
// one that has the thing.
func byReplacement(older, newer Statement) Relation {
	r := newer.replacement
	if r.old == nil || !older.current.affirmsAll(r.old) {
		return Unrelated
	}
	if r.new != nil && older.current.affirmsAll(r.new) {
		return Unrelated
	}
	rest := older.current.without(r.old)
	scope := slices.Concat(r.remarks, r.scope)
	sameScope := sameWords(scope, rest)
	used := older.uses(r.old)
	onlyNumbers := r.old.count(number) == len(r.old)

	// A replacement without limits ends any one use of the thing, but not what else is known of it.
	endsThisUse := len(scope) == 0 && used && !onlyNumbers && isShortPurpose(rest)
	plain := r.isOfOneClass() && !r.ambiguous && scope.count(negation) == 0
	if (sameScope || endsThisUse) && plain && !newer.hedged {
		return Replaces
	}

	applies := used && scopesMatch(r.scope, older, rest)
	if onlyNumbers {
		applies = len(r.scope) > 0 && older.isAbout(r.scope)
	}
	if (sameScope || applies) && r.isOfOneClass() && !r.tentative && r.scope.count(negation) == 0 {
		return Contradicts
	}
	isSpecific := r.old.count(name) > 0 || len(scope)+len(r.old) == 1 || rest.sharesWordWith(scope)
	if sameScope || isSpecific && !r.ambiguous && (used || isShortPurpose(r.scope)) {
		return Differs
	}
	return Unrelated
}

// uses reports whether the statement chooses a thing, or has it directly after "use".
func (s Statement) uses(thing words) bool {
	used := s.current.thingAt(func(w word) bool { return isUsed(w) && w.stem == thing[0].stem })
	return sameThing(used, thing) || sameThing(s.chosen(), thing) || isNumber(thing[0]) && s.chosen().hasAll(thing)
}

// isOfOneClass reports whether the new thing can stand in for the old one: both
// are Chinese or neither is, and both are numbers or neither is.
func (r replacement) isOfOneClass() bool {
	if r.new == nil {
		return true
	}
	return r.old.isChinese() == r.new.isChinese() && (r.old[0].class == number) == (r.new[0].class == number)
}

// isShortPurpose reports whether the words can only say what a thing is used for.
func isShortPurpose(rest words) bool {
	const maxWeight = 3
	return len(rest.specifics()) == 0 && rest.weight() <= maxWeight
}

// scopesMatch reports whether one of a change's scope and an earlier statement's
// scope includes the other.
func scopesMatch(scope words, older Statement, olderScope words) bool {
	return older.isAbout(scope) || len(olderScope) > 0 && scope.hasAll(olderScope)
}
