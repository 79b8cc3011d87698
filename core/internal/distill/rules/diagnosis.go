package rules

import (
	"slices"

	"jiyi/core/internal/phrase"
)

const longestFinding = 320 // bytes of a cause, and of a fix

// diagnosis is what one turn says about a problem.
type diagnosis struct {
	cause     string
	certainty certainty
	fix       string
	applied   bool // the fix was made, not only suggested
	failed    bool
}

// or fills in what d lacks.
func (d diagnosis) or(other diagnosis) diagnosis {
	if d.cause == "" || d.certainty == guessed && other.certainty > guessed || d.certainty == implied && other.certainty == named {
		d.cause, d.certainty = other.cause, other.certainty
	}
	if d.fix == "" {
		d.fix, d.applied = other.fix, other.applied
	}
	return d
}

// diagnosisIn prefers the final answer to what was said along the way.
func diagnosisIn(t *turn, reported bool) diagnosis {
	changed := len(t.Files) > 0
	points := t.answer()
	cause, fixAt := locate(points, reported)
	// Some files were changed, so where no words mark the fix, its place does: last.
	if fixAt < 0 && changed && reported && !slices.ContainsFunc(t.Notes, holdsFix) {
		fixAt = lastTelling(points, max(cause.at, 0))
		if fixAt >= 0 && fixAt == cause.at && cause.certainty <= implied && diagnose(points, cause, -1).fix == "" {
			cause = noFinding
		}
	}
	d := diagnose(points, cause, fixAt)
	for _, note := range slices.Backward(t.Notes) {
		if d.fix != "" && d.certainty >= explained {
			break
		}
		points := pointsIn(note)
		if cause, fixAt := locate(points, reported); cause.certainty > implied || fixAt >= 0 {
			d = d.or(diagnose(points, cause, fixAt))
		}
	}
	d.applied = d.applied || changed
	return d
}

func holdsFix(note string) bool { return fixIn(pointsIn(note), -1) >= 0 }

// diagnosisByUser finds a cause or a fix that the user came upon.
func diagnosisByUser(t *turn) diagnosis {
	if !t.userSays(confirming) && !t.userSays(foundIt) {
		return diagnosis{}
	}
	points := make([]point, len(t.typed))
	for i, s := range t.typed {
		points[i] = point{Phrase: s, line: i}
	}
	cause, fixAt := locate(points, false)
	d := diagnose(points, cause, fixAt)
	d.applied = d.fix != ""
	return d
}

func diagnose(points []point, found finding, fixAt int) diagnosis {
	var d diagnosis
	var cause, fix []phrase.Phrase
	if found.at >= 0 {
		cause, fix = causeAt(points, found.at, fixAt)
	}
	if len(cause) > 0 {
		d.cause, d.certainty = capital(fit(cause, longestFinding)), found.certainty
	}
	if fixAt >= 0 && fixAt != found.at {
		fix = append(fix, fixFrom(points, fixAt)...)
	}
	for i := range fix {
		fix[i] = withoutPlea(fix[i])
	}
	d.fix = capital(fit(fix, longestFinding))
	d.applied = slices.ContainsFunc(fix, func(s phrase.Phrase) bool { return s.Has(didChange) && !s.Has(advising) && !s.Has(describing) })
	return d
}

// causeAt returns the cause that starts at a point, and the fix if the same
// sentence goes on to one.
func causeAt(points []point, at, fixAt int) (cause, fix []phrase.Phrase) {
	first := points[at]
	for i, p := range points[at:min(at+4, len(points))] {
		announced := len(cause) == 0 || endsInColon(cause[len(cause)-1].Text)
		follows := p.line == first.line || p.role == ofCause || announced
		if i > 0 && (at+i == fixAt || !follows || p.asks() || p.Has(narration) || p.Has(passing) || p.Has(courtesy) || p.Has(tryAgain) || p.Has(causeBefore) || p.Has(advising)) {
			break
		}
		s := withoutOpening(p.Phrase, causeOpening)
		for _, clause := range s.Clauses() {
			if clause.Start > 0 && (fixAt < 0 || points[fixAt].line == p.line) && (clause.Has(didChange) || clause.Has(namingFix) || clause.Has(advising)) && !clause.Has(pastChange) && weight(s.Slice(0, clause.Start).Text) >= 2 {
				return append(cause, s.Slice(0, clause.Start)), []phrase.Phrase{withoutOpening(s.From(clause.Start), fixOpening)}
			}
		}
		if weight(s.Text) >= 2 && (!p.intro || p.role != unlabelled || weight(s.Text) >= 4) {
			cause = append(cause, s)
		}
	}
	return cause, nil
}

func fixFrom(points []point, at int) []phrase.Phrase {
	first := points[at]
	fix := []phrase.Phrase{withoutOpening(first.Phrase, fixOpening)}
	for _, p := range points[at+1 : min(at+4, len(points))] {
		follows := p.line == first.line && p.role == first.role || p.item && (first.intro || first.item && p.role == first.role)
		if !follows || !p.says() || p.Has(tryAgain) && len(p.Clauses()) == 1 || p.Has(passing) && !p.Has(didChange) || p.Has(nextStep) || p.Has(namingCause) {
			break
		}
		fix = append(fix, p.Phrase)
	}
	return fix
}

// withoutOpening drops the words that only announce what the label will.
func withoutOpening(s phrase.Phrase, opening phrase.Cues) phrase.Phrase {
	for {
		s = s.WithoutLeadIn()
		start, end, found := s.Find(opening)
		if !found || start > 0 {
			return s
		}
		s = s.From(end)
	}
}

// withoutPlea drops a last clause that asks the user to try again.
func withoutPlea(s phrase.Phrase) phrase.Phrase {
	if clauses := s.Clauses(); len(clauses) > 1 && clauses[len(clauses)-1].Has(tryAgain) {
		return s.Slice(0, clauses[len(clauses)-1].Start)
	}
	return s
}

func overlaps(text, other string) bool {
	return phrase.TermsOf(text).Within(phrase.TermsOf(other)) >= 0.6
}
