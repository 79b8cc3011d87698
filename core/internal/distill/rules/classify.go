package rules

import (
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// classify returns what a sentence states, if anything, and where its cue is.
func classify(s phrase.Phrase) (memory.Kind, int) {
	if s.Has(hearsay) || s.Has(plan) {
		return "", 0
	}
	if at, ok := decidedAt(s); ok {
		return memory.Decision, at
	}
	if at, ok := lastingAt(s); ok {
		return memory.Preference, at
	}
	if at, ok := stackAt(s, stackChanged); ok {
		return memory.Decision, at
	}
	if at, ok := factAt(s); ok {
		return memory.Fact, at
	}
	if at, ok := stackAt(s, stackInUse); ok {
		return memory.Fact, at
	}
	return "", 0
}

// asserted reports whether the clause at an offset is said outright: not asked,
// supposed or meant for the moment only.
func asserted(s phrase.Phrase, at int) bool {
	clause := clauseAt(s, at)
	before := s.Slice(0, at)
	asked := isQuestion(clause) || isQuestion(s) && before.Has(asking)
	return !asked && !clause.Has(hedge) && !clause.Has(oneOff) && !before.Has(supposing) && !clause.Has(supposing)
}

func lastingAt(s phrase.Phrase) (int, bool) {
	at, _, found := s.Find(fromNowOn)
	if !found {
		at, _, found = s.Find(habitual)
		task := withoutOpening(s.Slice(0, at), requestOpener)
		found = found && !s.Has(behaviour) && !task.Has(newWork)
	}
	if !found || s.Has(notLasting) || s.Has(oneOff) {
		return 0, false
	}
	clause := clauseAt(s, at)
	start, _, supposed := clause.Find(supposing)
	switch {
	case clause.Has(complaint), clause.Has(hedge), weight(clause.Text) == 0 && s.Has(hedge):
		return 0, false
	case (clause.Has(trouble) || supposed && start == 0) && !clause.Has(directive):
		return 0, false
	case s.Has(politeRequest) || clause.Has(aboutAsking):
		return at, true
	}
	return at, !isQuestion(s) || !isQuestion(clause) && weight(clause.Text) >= 1 && !s.Slice(0, at).Has(asking)
}

func decidedAt(s phrase.Phrase) (int, bool) {
	if s.Has(undecided) {
		return 0, false
	}
	at, _, found := s.Find(decided)
	if !found {
		at, _, found = s.Find(choosing)
		if _, lasts := lastingAt(s); !found || lasts || s.Has(smallEdit) {
			return 0, false
		}
		found = s.Has(reason) || s.Has(agreedWith) || s.Has(contrast) && s.Has(settling)
	}
	return at, found && asserted(s, at) && !clauseAt(s, at).Has(firstStep)
}

func factAt(s phrase.Phrase) (int, bool) {
	specific := len(phrase.Names(s.Text)) > 0 || hasProperNoun(s.Text)
	at, _, found := s.Find(projectPart)
	if !found || !s.From(at).Has(lastingTruth) || !specific && !s.Has(restriction) {
		_, at, found = s.Find(informing)
		if !found || !specific && !s.From(at).Has(lastingTruth) && !s.From(at).Has(restriction) {
			return 0, false
		}
		at = len(s.Text) - len(s.From(at).Text)
	}
	claim, _ := claimAround(s, at, memory.Fact)
	clause := clauseAt(s, at)
	passing := claim.Has(trouble) && !claim.Has(consequence) || claim.Has(transient) || claim.Has(wish)
	return at, asserted(s, at) && !passing && !clause.Has(order) && !clause.Has(taskVerb) && weight(claim.Text) >= 2.5
}

// stackAt finds what the team says that it uses or has left behind. The thing's
// name is all that such a statement needs, however short it is.
func stackAt(s phrase.Phrase, cues phrase.Cues) (int, bool) {
	at, _, found := s.Find(cues)
	if !found {
		return 0, false
	}
	clause := clauseAt(s, at)
	claim, _ := claimAround(s, at, memory.Fact)
	named := len(phrase.Names(clause.Text)) > 0 || hasProperNoun(clause.Text)
	passing := claim.Has(trouble) || claim.Has(wish) || clause.Has(smallEdit) || clause.Has(firstStep) || clause.Has(forThisTask)
	return at, named && asserted(s, at) && !passing
}

// hasProperNoun reports whether an English sentence has a capital or a number
// after its first word.
func hasProperNoun(text string) bool {
	_, rest, _ := strings.Cut(text, " ")
	return strings.ContainsAny(strings.ReplaceAll(rest, "I ", ""), "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789")
}
