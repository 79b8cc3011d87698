package compare

import "slices"

// choice is what a statement uses or sets, as in "the port is now 6543" or "we use
// zod for forms, not yup". It is found from the order of the words alone.
type choice struct {
	value     words // 6543; zod
	rejected  words // yup
	subject   words // port; forms
	remarks   words // of earlier clauses, which may limit it
	changed   bool  // the statement says that the value is new
	tentative bool
}

// choiceIn returns the first change that the clauses announce, or else the choice
// that the words make as a whole.
func choiceIn(clauses []clause, gist words) choice {
	if gist.any(isChanged) {
		for _, c := range clauses {
			if found := changeIn(c); found.value != nil {
				return found
			}
		}
	}
	c := choice{value: gist.thingAt(isStatedValue), rejected: rejectedIn(gist)}
	if c.value == nil && len(gist) == 1 {
		c.value = gist
	}
	c.subject = gist.without(c.value).without(c.rejected).withoutClass(negation)
	return c
}

// rejectedIn returns "yup" for "don't use yup" and for "use zod, not yup".
func rejectedIn(gist words) words {
	if unused := gist.thingAt(func(w word) bool { return w.negated && isUsed(w) }); unused != nil {
		return unused
	}
	value := slices.IndexFunc(gist, isStatedValue)
	if value < 0 {
		return nil
	}
	return gist[value:].thingAt(func(w word) bool { return w.follows == negator })
}

// changeIn returns the new value that a clause announces, if any.
func changeIn(c clause) choice {
	all := wordsOf(c.Text)
	if all.count(negation) > 0 {
		return choice{}
	}
	for _, starts := range []func(word) bool{isValue, isNumber, followsChangeVerb} {
		value := all.thingAt(func(w word) bool { return w.changed && starts(w) })
		if value == nil {
			continue
		}
		limits, remarks := c.context()
		subject := slices.Concat(limits, all).without(value).without(wordsOf("was were"))
		if isNumber(value[0]) {
			subject = subject.without(all.unitAfter(value))
		}
		return choice{value: value, subject: subject, remarks: remarks, changed: true, tentative: c.isTentative()}
	}
	return choice{}
}

// isFirm reports whether the statement is no plan, question or the like. Only the
// clause that announces a change counts, if there is one.
func (s Statement) isFirm() bool {
	switch {
	case s.replacement.old != nil:
		return !s.replacement.tentative
	case s.choice.changed:
		return !s.choice.tentative
	}
	return !s.hedged
}

// isUnqualified reports whether nothing in the text may limit the change that it announces.
func (s Statement) isUnqualified() bool {
	return !s.hedged && len(s.replacement.remarks)+len(s.choice.remarks) == 0
}

// scope returns what the statement's replacement or choice is limited to.
func (s Statement) scope() words {
	if s.replacement.old != nil {
		return s.replacement.scope
	}
	return s.choice.subject
}

// byRejection compares "don't use yup" with an earlier statement that uses yup.
func byRejection(older, newer Statement) Relation {
	c := newer.choice
	if newer.replacement.old != nil || !sameThing(c.rejected, older.chosen()) {
		return Unrelated
	}
	if newer.isFirm() && older.isFirm() && older.isAbout(c.subject) {
		return Contradicts
	}
	return Unrelated
}

// byReturn compares a statement that chooses a thing with an earlier one that
// replaced or rejected that thing.
func byReturn(older, newer Statement) Relation {
	thing, scope := newer.chosen(), newer.scope()
	if !older.hasDropped(thing) || !newer.isFirm() || scope.count(negation) > 0 {
		return Unrelated
	}
	if older.chosen() != nil && scope.hasAll(older.chosen()) {
		return Unrelated // both are in use
	}
	if old := newer.replacement.old; old != nil && older.chosen() != nil && !sameThing(old, older.chosen()) {
		return Unrelated // it takes the place of a third thing
	}
	if isNumber(thing[0]) && len(scope) == 0 {
		return Unrelated
	}
	if !newer.AnnouncesChange() {
		if older.isFirm() && older.isAbout(scope) && (isUsed(thing[0]) || len(scope) == 0) {
			return Contradicts
		}
		return Unrelated
	}
	olderRest := older.current.without(older.chosen())
	wholeReturn := older.replacement.old != nil && sameWords(thing, older.dropped()) && older.isAbout(scope)
	switch {
	case wholeReturn && isShortPurpose(olderRest.without(scope)) && newer.isUnqualified():
		return Replaces
	case scopesMatch(scope, older, older.scope()), len(older.scope()) == 0:
		return Contradicts
	}
	return Unrelated
}

// hasDropped reports whether the statement gave up a thing. "We are going back to
// yup" does not name the thing, but has it as a keyword from the memory that it replaced.
func (s Statement) hasDropped(thing words) bool {
	if s.dropped() != nil {
		return sameThing(thing, s.dropped())
	}
	return s.choice.changed && s.isAbout(thing) && !s.words.hasAll(thing)
}

// sameThing reports whether one thing starts with the other, as "yup again" does with "yup".
// One Chinese character is too little to go by.
func sameThing(a, b words) bool {
	_, _, common, _ := difference(a, b)
	return a[:common].weight() >= 1 && common == min(len(a), len(b))
}

// OldValue returns the value in older that newer announces a new one for, or "".
// A subject such as "the port" can fit several memories, and their values tell them apart.
func OldValue(older, newer Statement) string {
	_, old := byNewValue(older, newer)
	return old.String()
}

// byNewValue compares "the port is now 6543" with an earlier statement that gives
// the port, and returns the old value too.
func byNewValue(older, newer Statement) (Relation, words) {
	c := newer.choice
	if !c.changed || c.tentative || len(c.subject) == 0 || !older.isAbout(c.subject) {
		return Unrelated, nil
	}
	if older.current.affirmsAll(c.value) {
		return Unrelated, nil
	}
	if isNumber(c.value[0]) {
		return byNewNumber(older, newer)
	}
	if r := newer.replacement; r.old != nil && r.isOfOneClass() && !r.ambiguous {
		return Unrelated, nil // it names the old thing itself, which byReplacement handles
	}
	old := older.chosen()
	if old == nil || isNumber(old[0]) || !older.isFirm() {
		return Unrelated, nil
	}
	named := old[0].class == name && c.value[0].class == name
	switch {
	case c.value[0].class == name && old.isChinese() && sameWords(c.subject, old):
		return Contradicts, old // the subject is itself what was replaced, as in 把轮询换成 WebSocket
	case c.subject.has(old[0]):
		return Unrelated, nil // it tells more about the same thing
	case named && sameWords(c.subject, older.current.without(old)) && newer.isUnqualified():
		return Replaces, old
	case c.subject.hasAll(older.scope()) && (named || isUsed(old[0])):
		return Contradicts, old
	case named && sameWords(c.subject, older.clauseOf(old).without(old)):
		return Contradicts, old
	}
	return Unrelated, nil
}

// byNewNumber is byNewValue for a number.
func byNewNumber(older, newer Statement) (Relation, words) {
	subject := newer.choice.subject
	old := older.chosen()
	if old == nil || !isNumber(old[0]) || !older.clauseOf(old).any(subject.has) && !older.keywords.hasAll(subject) {
		old = older.gist.numberBeside(subject)
	}
	if old == nil {
		return Unrelated, nil
	}
	rest := older.gist.without(old).without(older.gist.unitAfter(old))
	if sameWords(subject, rest) && newer.isUnqualified() {
		return Replaces, old
	}
	return Contradicts, old
}

// clauseOf returns the words of the gist's clause that has a thing.
func (s Statement) clauseOf(thing words) words {
	i := slices.IndexFunc(s.gist, thing.has)
	if i < 0 {
		return nil
	}
	return s.gist.filter(func(w word) bool { return w.clause == s.gist[i].clause })
}

// numberBeside returns the first number that is next to a word of the subject,
// within one clause.
func (ws words) numberBeside(subject words) words {
	const reach = 3 // words or Chinese characters on each side
	for i, w := range ws {
		if !isNumber(w) || w.negated {
			continue
		}
		near := ws[max(i-reach, 0):min(i+reach, len(ws))].filter(func(other word) bool { return other.clause == w.clause })
		if near.sharesWordWith(subject) {
			return ws[i : i+1]
		}
	}
	return nil
}

// unitAfter returns the plain word that directly follows a number, such as "seconds".
func (ws words) unitAfter(value words) words {
	next := slices.Index(ws, value[len(value)-1]) + 1
	if next == 0 || next == len(ws) || ws[next].follows != content {
		return nil
	}
	unit := ws[next:].runs()[0]
	if unit.weight() > 1 {
		return nil
	}
	return unit
}
