package compare

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// Statement is a text that has been parsed for comparison.
type Statement struct {
	words    words // all of them
	gist     words // without the reasons that it gives
	current  words // the gist, without the thing that it says was replaced
	keywords words // what it is about, where its text does not say
	terms    []string

	replacement replacement
	choice      choice
	hedged      bool // some part is a plan, a question or a restriction
	purposeLast bool // as in "Redis for caching"
}

// Of parses a text. Keywords count as part of its subject when a later statement
// is compared with it.
func Of(text string, keywords ...string) Statement {
	text = normalize(text)
	gist := withoutReasons(text)
	s := Statement{
		words:    wordsOf(phrase.Of(text).Text),
		gist:     wordsOf(gist.Text),
		keywords: wordsOf(strings.Join(keywords, "\n")),
		hedged:   isHedged(gist),
	}
	s.terms, s.current = s.words.stems(), s.gist
	if start, _, found := gist.Find(purposes); found {
		s.purposeLast = start > 0
	}
	if len(s.words) > maxWords {
		return s
	}
	clauses := clausesOf(gist)
	s.choice = choiceIn(clauses, s.gist)
	if r, current, found := replacementIn(clauses); found {
		s.replacement, s.current = r, current
	}
	return s
}

// withoutReasons cuts each sentence at "because" or the like. Of a sentence that
// starts with its reason, the clauses after the first are kept.
func withoutReasons(text string) phrase.Phrase {
	var gist strings.Builder
	for _, sentence := range phrase.Sentences(text) {
		start, _, found := sentence.Find(reasons)
		switch {
		case found && start == 0 && !sentence.Has(reasonLabels):
			sentence = sentence.From(sentence.Clauses()[0].End)
		case found:
			sentence = sentence.Slice(0, start)
		}
		gist.WriteString(sentence.Text + "\n")
	}
	return phrase.Of(gist.String())
}

// isHedged reports whether a text has a hedge. One that starts a verb of change,
// as in "reverted to", does not count.
func isHedged(text phrase.Phrase) bool {
	if text.Has(conditions) {
		return true
	}
	for {
		start, end, found := text.Find(hedges)
		if !found {
			return false
		}
		if _, r := firstToken(text.Text[start:]); r != changeVerb {
			return true
		}
		text = text.From(end)
	}
}

// Terms returns the statement's distinct stems, sorted.
func (s Statement) Terms() []string { return s.terms }

// AnnouncesChange reports whether the statement says that something has changed.
func (s Statement) AnnouncesChange() bool { return s.replacement.old != nil || s.choice.changed }

// SearchTerms returns lists of terms by which to find the earlier statements that
// this one may contradict or replace. Such a statement has all terms of one list.
func (s Statement) SearchTerms() [][]string {
	var lists [][]string
	for _, part := range []words{s.replacement.old, s.chosen().head(), s.choice.rejected.head(), s.choice.subject} {
		if terms := part.withoutClass(negation).stems(); len(terms) > 0 {
			lists = append(lists, terms)
		}
	}
	return lists
}

// Subject returns the first few words of what the statement is about, as they are
// written, without numbers and without those that its successor has too.
func (s Statement) Subject(successor Statement) []string {
	const maxSubjectWords = 8
	var subject []string
	for _, run := range s.current.withoutClass(negation).withoutClass(number).runs() {
		text := run.text()
		if len(subject) < maxSubjectWords && !successor.words.hasAll(run) && !slices.Contains(subject, text) {
			subject = append(subject, text)
		}
	}
	return subject
}

// Mentions reports whether the statement's text has all words of a keyword.
func (s Statement) Mentions(keyword string) bool { return s.words.hasAll(wordsOf(normalize(keyword))) }

// AgreesWith reports whether the other statement affirms the thing that this one chooses.
func (s Statement) AgreesWith(other Statement) bool {
	return s.chosen() != nil && other.current.affirmsAll(s.chosen())
}

// chosen returns the thing or value that the statement settles on, if any.
func (s Statement) chosen() words {
	if s.replacement.old != nil {
		return s.replacement.new
	}
	return s.choice.value
}

// dropped returns the thing that the statement replaces or rejects, if any.
func (s Statement) dropped() words {
	if s.replacement.old != nil {
		return s.replacement.old
	}
	return s.choice.rejected
}

// isAbout reports whether the statement or its keywords have all words of a subject.
func (s Statement) isAbout(subject words) bool {
	return s.keywords.hasAll(subject.without(s.words))
}
