package rules

import (
	"slices"

	"jiyi/core/internal/distill/wording"
)

const longestFinding = 320 // bytes of a cause, and of a fix

// certainty is how plainly a sentence gives a cause.
type certainty int

const (
	noCause   certainty = iota
	guessed             // "it may be …"
	implied             // it stands where the cause is expected
	explained           // "because …"
	named               // "the cause is …"
)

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
	d := diagnose(t.answer(), changed, reported)
	for _, note := range slices.Backward(t.Notes) {
		if d.fix != "" && d.certainty >= explained {
			break
		}
		d = d.or(diagnose(pointsIn(note), false, reported))
	}
	if d.fix == "" && changed && d.cause != "" {
		if i := slices.IndexFunc(t.answer(), func(p point) bool {
			return p.says() && !p.Has(passing) && !p.Has(bareSuccess) && !overlaps(p.Text, d.cause)
		}); i >= 0 {
			d.fix = clip(t.answer()[i].Text, longestFinding)
		}
	}
	d.applied = d.applied || changed
	return d
}

// diagnosisByUser finds a cause or a fix that the user came upon.
func diagnosisByUser(t *turn) diagnosis {
	if !t.userSays(confirming) && !t.userSays(foundIt) {
		return diagnosis{}
	}
	points := make([]point, len(t.typed))
	for i, s := range t.typed {
		points[i] = point{Phrase: s, line: i}
	}
	d := diagnose(points, false, false)
	d.applied = d.fix != ""
	return d
}

func diagnose(points []point, changed, reported bool) diagnosis {
	var d diagnosis
	at := -1
	for i, p := range points {
		if c := certaintyOf(p); c > d.certainty {
			at, d.certainty = i, c
		}
	}
	fixAt := fixIn(points, at)
	if first := slices.IndexFunc(points, explains); d.certainty < named && reported && first >= 0 && (at < 0 || first < at) && (first < fixAt || fixAt < 0 && changed) {
		if at < 0 || points[at].line != points[first].line {
			d.certainty = implied
		}
		at = first
	}
	var rest []wording.Phrase
	if at >= 0 {
		var cause []wording.Phrase
		cause, rest = causeAt(points, at, fixAt)
		d.cause = capital(fit(cause, longestFinding))
	}
	if fixAt >= 0 {
		rest = append(rest, fixFrom(points, fixAt)...)
	}
	if d.cause == "" {
		d.certainty = noCause
	}
	for i := range rest {
		rest[i] = withoutPlea(rest[i])
	}
	d.fix = capital(fit(rest, longestFinding))
	d.applied = slices.ContainsFunc(rest, func(s wording.Phrase) bool { return s.Has(didChange) && !s.Has(advising) })
	return d
}

func explains(p point) bool {
	return p.says() && p.role != ofNext && p.role != ofFix && p.role != ofDone && weight(p.Text) >= 4 &&
		!p.Has(didChange) && !p.Has(didWork) && !p.Has(passing) && !p.Has(guess) && !p.Has(advising)
}

func certaintyOf(p point) certainty {
	switch {
	case p.asks() || p.role == ofNext || p.role == aside || p.Has(narration) && !p.Has(namingCause) || p.Has(ruledOut):
		return noCause
	case p.role == ofCause && !p.intro, p.Has(namingCause):
		if p.Has(guess) {
			return guessed
		}
		return named
	case p.Has(causing) && p.role != ofFix:
		if p.Has(guess) {
			return guessed
		}
		if start, _, found := p.Find(didChange); found && !p.Slice(0, start).Has(causing) && !p.Has(reason) {
			return noCause
		}
		return explained
	}
	return noCause
}

// causeAt returns the cause that starts at a point, and the fix if the same
// sentence goes on to one.
func causeAt(points []point, at, fixAt int) (cause, fix []wording.Phrase) {
	first := points[at]
	for i, p := range points[at:min(at+4, len(points))] {
		announced := len(cause) == 0 || endsInColon(cause[len(cause)-1].Text)
		follows := p.line == first.line || p.role == ofCause || announced
		if i > 0 && (at+i == fixAt || !follows || p.asks() || p.Has(narration) || p.Has(passing) || p.Has(courtesy) || p.Has(tryAgain)) {
			break
		}
		s := withoutOpening(p.Phrase, causeOpening)
		for _, clause := range s.Clauses() {
			if clause.Start > 0 && (clause.Has(didChange) || clause.Has(namingFix) || clause.Has(advising)) && !clause.Has(pastChange) && weight(s.Slice(0, clause.Start).Text) >= 2 {
				return append(cause, s.Slice(0, clause.Start)), []wording.Phrase{withoutOpening(s.From(clause.Start), fixOpening)}
			}
		}
		if weight(s.Text) >= 2 && (!p.intro || p.role != unlabelled || weight(s.Text) >= 4) {
			cause = append(cause, s)
		}
	}
	return cause, nil
}

// fixIn returns the index of the point where the fix starts, or -1.
func fixIn(points []point, causeAt int) int {
	telling := func(p point) bool {
		return !p.asks() && p.role != ofNext && p.role != aside && p.role != ofCause && !p.Has(bareSuccess) && weight(p.Text) >= 2
	}
	for _, isFix := range []func(point) bool{
		func(p point) bool {
			return p.role == ofFix && !p.intro || !p.Has(bareLabel) && p.Has(namingFix) && weight(withoutOpening(p.Phrase, fixOpening).Text) >= 2
		},
		func(p point) bool { return p.Has(didChange) && !p.Has(pastChange) && (!p.intro || weight(p.Text) >= 4) },
		func(p point) bool { return p.role == ofDone && !p.intro && !p.Has(passing) },
		func(p point) bool { return p.Has(advising) },
	} {
		for i, p := range points {
			if i != causeAt && telling(p) && isFix(p) {
				return i
			}
		}
	}
	return -1
}

func fixFrom(points []point, at int) []wording.Phrase {
	first := points[at]
	fix := []wording.Phrase{withoutOpening(first.Phrase, fixOpening)}
	for _, p := range points[at+1 : min(at+4, len(points))] {
		follows := p.line == first.line && p.role == first.role || p.item && (first.intro || first.item && p.role == first.role)
		if !follows || !p.says() || p.Has(passing) && !p.Has(didChange) || p.Has(nextStep) || p.Has(namingCause) {
			break
		}
		fix = append(fix, p.Phrase)
	}
	return fix
}

// withoutOpening drops the words that only announce what the label will.
func withoutOpening(s wording.Phrase, opening wording.Cues) wording.Phrase {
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
func withoutPlea(s wording.Phrase) wording.Phrase {
	if clauses := s.Clauses(); len(clauses) > 1 && clauses[len(clauses)-1].Has(tryAgain) {
		return s.Slice(0, clauses[len(clauses)-1].Start)
	}
	return s
}

func overlaps(text, other string) bool {
	return wording.TermsOf(text).Within(wording.TermsOf(other)) >= 0.6
}
