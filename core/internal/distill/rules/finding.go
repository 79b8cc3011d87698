package rules

import "slices"

// certainty is how plainly a sentence gives a cause.
type certainty int

const (
	noCause   certainty = iota
	guessed             // "it may be …"
	implied             // it stands where the cause is expected
	explained           // "because …"
	named               // "the cause is …"
)

// finding is where in a list of points a cause starts.
type finding struct {
	at        int
	certainty certainty
}

var noFinding = finding{at: -1}

// locate finds the cause, and the index of the fix or -1. After a report of a
// problem, a first sentence that explains something is taken for the cause.
func locate(points []point, reported bool) (cause finding, fixAt int) {
	cause = noFinding
	for i, p := range points {
		if c := certaintyOf(p); c > cause.certainty {
			cause = finding{i, c}
		}
	}
	if cause.at > 0 && points[cause.at].Has(causeBefore) {
		cause.at--
	}
	fixAt = fixIn(points, cause.at)
	first := slices.IndexFunc(points, explains)
	if !reported || first < 0 || cause.certainty == named || cause.at >= 0 && cause.at <= first || fixAt >= 0 && fixAt <= first {
		return cause, fixAt
	}
	if cause.at < 0 || points[cause.at].line != points[first].line {
		cause.certainty = implied
	}
	return finding{first, cause.certainty}, fixAt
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

// fixIn returns the index of the point where the fix starts, or -1.
func fixIn(points []point, causeAt int) int {
	telling := func(p point) bool {
		return !p.asks() && p.role != ofNext && p.role != aside && p.role != ofCause && !p.Has(bareSuccess) && weight(p.Text) >= 2
	}
	for _, isFix := range []func(point) bool{
		func(p point) bool {
			return p.role == ofFix && !p.intro || (!p.intro || weight(p.Text) >= 4) && p.Has(namingFix) && weight(withoutOpening(p.Phrase, fixOpening).Text) >= 2
		},
		func(p point) bool { return p.role == ofDone && p.item && !p.Has(passing) },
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

// lastTelling returns the index of the last of a few points that tells something, or -1.
func lastTelling(points []point, from int) int {
	last := -1
	for i := from; i < min(from+4, len(points)); i++ {
		if p := points[i]; p.says() && p.role != ofNext && !p.Has(nextStep) && !p.Has(bareSuccess) && weight(withoutPlea(p.Phrase).Text) >= 3 {
			if last < 0 || !p.Has(passing) || len(p.Clauses()) > 1 {
				last = i
			}
		}
	}
	return last
}
