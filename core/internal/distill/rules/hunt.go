package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
)

// hunt is the run of turns spent on one problem, from its report until the user
// confirms a fix or moves on.
type hunt struct {
	report
	turns     []*turn
	errors    []string    // every distinct one, in order
	attempts  []diagnosis // the last is the current one, unless it failed
	failed    bool        // the user says that the last attempt did not help
	confirmed bool
}

func huntsIn(turns []*turn) []*hunt {
	var hunts []*hunt
	var open *hunt
	for _, t := range turns {
		r := reportIn(t)
		if open != nil && open.takes(t, r) {
			continue
		}
		if r == (report{}) && len(t.Errors) == 0 {
			continue
		}
		open = &hunt{report: r}
		open.add(t, r)
		hunts = append(hunts, open)
	}
	for _, h := range hunts {
		for _, t := range h.turns {
			t.hunt = h
		}
	}
	return hunts
}

// takes adds a turn to the hunt if it is about the same problem.
func (h *hunt) takes(t *turn, r report) bool {
	const patience = 4 // turns spent on something else, after which a hunt is given up
	since := t.index - h.turns[len(h.turns)-1].index
	sameError := r.error != "" && slices.ContainsFunc(h.errors, func(e string) bool { return alike(e, r.error) })
	switch {
	case t.userSays(otherProblem) && !sameError || h.report == (report{}) && r != (report{}) && !sameError:
		h.confirmed = h.confirmed || since == 1 && t.userSays(confirming)
		return false
	case sameError && !t.userSays(confirming) || since <= 2 && !h.confirmed && t.userSays(persisting):
		h.failed, h.confirmed = len(h.attempts) > 0, false
	case h.confirmed || since > patience:
		return false
	case r == (report{}) && h.interruptedBy(t):
	case since == 1 && t.userSays(confirming):
		return h.confirmedBy(t, r)
	case h.solved() && (since > 1 || r.error == "" && (r.symptom == "" || !t.userSays(sequel))):
		return false
	case !h.solved() && (h.report == (report{}) || !h.related(t, r)):
		return false
	}
	h.add(t, r)
	return true
}

// related reports whether a turn goes on with an unsolved problem: it is no new
// request, or it shares words with the old one.
func (h *hunt) related(t *turn, r report) bool {
	words := phrase.TermsOf(t.words())
	about := phrase.TermsOf(h.symptom + " " + strings.Join(h.errors, " ") + " " + h.turns[len(h.turns)-1].Answer)
	if t.userSays(newWork) {
		return words.Weight() >= 2 && words.Within(about) >= 0.6
	}
	if h.implied {
		return len(t.Files) > 0 && t.index == h.turns[len(h.turns)-1].index+1 && (words.Weight() < 3 || words.Within(about) >= 0.6)
	}
	return words.Weight() < 3 || words.Within(about) >= 0.34 || !phrase.Of(r.symptom).Has(trouble) || h.awaitsReply()
}

// interruptedBy reports whether a turn began while the assistant was at work on
// the problem, so that its answer is the one to the problem.
func (h *hunt) interruptedBy(t *turn) bool {
	return slices.ContainsFunc(h.turns, func(before *turn) bool {
		return before.index == t.index-1 && before.Answer == "" && len(before.Notes)+len(before.Files)+len(before.Errors) > 0
	})
}

// awaitsReply reports whether the assistant has asked for more to go on.
func (h *hunt) awaitsReply() bool {
	return slices.ContainsFunc(h.turns[len(h.turns)-1].answer(), func(p point) bool { return p.asks() && !p.Has(courtesy) })
}

// confirmedBy closes the hunt, and reports whether the turn has no problem of its own.
func (h *hunt) confirmedBy(t *turn, r report) bool {
	if r != (report{}) && t.userSays(sequel) {
		h.add(t, r)
		return true
	}
	h.confirmed = true
	if d := diagnosisByUser(t); d.fix != "" || d.cause != "" {
		h.turns = append(h.turns, t)
		h.attempt(d)
	}
	return r == (report{}) && len(t.Errors) == 0
}

func (h *hunt) add(t *turn, r report) {
	h.turns = append(h.turns, t)
	reported := []string{r.error}
	if len(h.errors) == 0 && r.error == "" {
		reported = t.Errors[:min(len(t.Errors), 1)]
	}
	for _, e := range reported {
		if e != "" && !slices.ContainsFunc(h.errors, func(known string) bool { return alike(known, e) }) {
			h.errors = append(h.errors, e)
		}
	}
	// The answer to a question on the side explains something else.
	onTopic := h.report != (report{}) && (len(h.turns) == 1 || len(t.Files) > 0 || r != (report{}) || t.userSays(persisting) || h.interruptedBy(t))
	h.attempt(diagnosisIn(t, onTopic).or(diagnosisByUser(t)))
}

// attempt takes in what a turn found out. A cause and its fix may come in different turns.
func (h *hunt) attempt(d diagnosis) {
	if d.fix == "" && (d.cause == "" || h.failed && d.certainty <= implied) {
		return
	}
	if n := len(h.attempts) - 1; n >= 0 && !h.failed && !h.attempts[n].applied {
		if last := h.attempts[n]; last.certainty > d.certainty {
			d.cause, d.certainty = last.cause, last.certainty
		}
		h.attempts[n] = d.or(h.attempts[n])
		return
	}
	if n := len(h.attempts) - 1; n >= 0 && h.failed {
		h.attempts[n].failed = true
	}
	h.attempts, h.failed = append(h.attempts, d), false
}

func alike(a, b string) bool {
	x, y := phrase.TermsOf(withoutPlace(a)), phrase.TermsOf(withoutPlace(b))
	return min(x.Within(y), y.Within(x)) >= 0.7
}
