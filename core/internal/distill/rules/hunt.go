package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/wording"
	"jiyi/core/memory"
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

// report is how a problem came to light.
type report struct {
	symptom string // in the user's words
	error   string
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
	return hunts
}

func reportIn(t *turn) report {
	if _, asked := Remember(t.Session, t.Prompt); asked || t.Via == memory.ViaAnswer {
		return report{}
	}
	r := report{error: pastedError(t.Prompt)}
	for i, s := range t.typed {
		if kind, _ := classify(s); kind != "" || !s.Has(trouble) || s.Has(notTrouble) || s.Has(confirming) && !s.Has(persisting) {
			continue
		}
		if weight(s.Text) < 3 && i > 0 {
			s = wording.Of(join(t.typed[i-1 : i+1]))
		}
		r.symptom = symptomIn(s, r.error)
		break
	}
	return r
}

// symptomIn returns a sentence without the plea for help, or the error, in it.
func symptomIn(s wording.Phrase, quoted string) string {
	if before, _, found := strings.Cut(s.Text, quoted); found && quoted != "" && weight(before) >= 1 {
		s = wording.Of(strings.TrimRight(before, " `\"“"))
	}
	at, _, _ := s.Find(trouble)
	claim, _ := claimAround(s, at, memory.Preference)
	if start, end, found := claim.Find(requestOpener); found && start == 0 && claim.From(end).Text != "" {
		claim = claim.From(end)
	}
	return capital(clip(claim.From(0).Text, longestError))
}

// takes adds a turn to the hunt if it is about the same problem.
func (h *hunt) takes(t *turn, r report) bool {
	const patience = 4 // turns spent on something else, after which a hunt is given up
	since := t.index - h.turns[len(h.turns)-1].index
	sameError := r.error != "" && slices.ContainsFunc(h.errors, func(e string) bool { return alike(e, r.error) })
	solved := len(h.attempts) > 0 && !h.failed
	switch {
	case t.userSays(otherProblem) && !sameError || h.report == (report{}) && r != (report{}) && !sameError:
		h.confirmed = h.confirmed || since == 1 && t.userSays(confirming)
		return false
	case sameError && !t.userSays(confirming) || since <= 2 && !h.confirmed && t.userSays(persisting):
		h.failed, h.confirmed = len(h.attempts) > 0, false
	case h.confirmed || since > patience:
		return false
	case since == 1 && t.userSays(confirming):
		return h.confirmedBy(t, r)
	case solved && (since > 1 || !t.userSays(sequel) && (r.error == "" || weight(t.words()) >= 2)):
		return false
	case !solved && (h.report == (report{}) || !h.related(t, r)):
		return false
	}
	h.add(t, r)
	return true
}

// related reports whether a turn goes on with an unsolved problem: it is no new
// request, or it shares words with the old one.
func (h *hunt) related(t *turn, r report) bool {
	words := wording.TermsOf(t.words())
	about := wording.TermsOf(h.symptom + " " + strings.Join(h.errors, " ") + " " + h.turns[len(h.turns)-1].Answer)
	return words.Weight() < 3 || words.Within(about) >= 0.34 || r.symptom == "" && !t.userSays(newWork)
}

// confirmedBy closes the hunt, and reports whether the turn has no problem of its own.
func (h *hunt) confirmedBy(t *turn, r report) bool {
	if r != (report{}) && t.userSays(sequel) {
		h.add(t, r)
		return true
	}
	h.confirmed = true
	if d := diagnosisByUser(t); d.fix != "" || h.failed || len(h.attempts) == 0 {
		h.turns = append(h.turns, t)
		h.attempt(d.or(diagnosisIn(t, false)))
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
	h.attempt(diagnosisIn(t, h.report != (report{})).or(diagnosisByUser(t)))
}

// attempt takes in what a turn found out. A cause and its fix may come in different turns.
func (h *hunt) attempt(d diagnosis) {
	if d.cause == "" && d.fix == "" {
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
	x, y := wording.TermsOf(withoutPlace(a)), wording.TermsOf(withoutPlace(b))
	return min(x.Within(y), y.Within(x)) >= 0.7
}

// fix returns the hunt as one memory, if it came to anything.
func (h *hunt) fix(labels labels) (distill.Candidate, bool) {
	if len(h.attempts) == 0 || !h.worthKeeping() {
		return distill.Candidate{}, false
	}
	title, body := h.problem(labels)
	var tried []wording.Phrase
	var causes, fixes []wording.Phrase
	for i, d := range h.attempts {
		if d.failed || h.failed && i == len(h.attempts)-1 {
			tried = append(tried, wording.Sentences(d.fix)[:min(len(d.fix), 1)]...)
			continue
		}
		causes, fixes = append(causes, phrases(d.cause)...), append(fixes, phrases(d.fix)...)
	}
	last := h.attempts[len(h.attempts)-1]
	fixLabel := labels.fix
	if !last.applied && !h.confirmed {
		fixLabel = labels.advice
	}
	cause, fix := fit(latest(causes, 2), 2*longestFinding), fit(latest(fixes, 2), 2*longestFinding)
	body += line(labels.cause, cause) + line(fixLabel, fix) + line(labels.tried, fit(tried, longestError))
	if h.failed {
		title = labels.unsolved + title
	}
	c := candidate(memory.Fix, 0, title, strings.TrimSpace(body), h.turns...)
	c.Gist = cmp.Or(strings.TrimSpace(cause+"\n"+fix), c.Body)
	c.Files = changedFiles(h.turns)
	return c, true
}

// worthKeeping leaves out guesses, what was recalled and not found out, and the
// assistant's own slips on the way to something else.
func (h *hunt) worthKeeping() bool {
	worked := len(changedFiles(h.turns)) > 0
	if !worked && !h.confirmed && slices.ContainsFunc(h.turns, func(t *turn) bool { return t.assistantSays(recalling) }) {
		return false
	}
	return slices.ContainsFunc(h.attempts, func(d diagnosis) bool {
		switch {
		case h.report == (report{}):
			return d.certainty >= explained && d.fix != "" && d.applied && !wording.Of(h.errors[0]+"\n"+d.cause).Has(slip)
		case d.applied || h.confirmed:
			return d.fix != "" && (d.cause != "" || len(h.errors) > 0) || d.certainty >= named
		}
		return d.certainty >= explained && d.fix != "" || d.certainty >= named && len(h.turns) > 1
	})
}

// problem returns the memory's title, and the lines that describe what went wrong.
func (h *hunt) problem(labels labels) (title, lines string) {
	telling := weight(h.symptom) >= 3
	if len(h.errors) == 0 {
		return cmp.Or(h.symptom, request(h.turns[0])), ""
	}
	if telling {
		lines = line(labels.problem, h.symptom)
	}
	lines += line(labels.error, h.errors[0])
	if len(h.errors) > 1 {
		lines += line(labels.then, h.errors[len(h.errors)-1])
	}
	if title = withoutPlace(h.errors[0]); h.symptom != "" && (weight(title) < 3 || h.error == "" && weight(h.symptom) >= 4) {
		title, lines = h.symptom, strings.TrimPrefix(lines, line(labels.problem, h.symptom))
	}
	return title, lines
}

func phrases(text string) []wording.Phrase {
	if text == "" {
		return nil
	}
	return []wording.Phrase{wording.Of(text)}
}

func latest(list []wording.Phrase, n int) []wording.Phrase { return list[max(len(list)-n, 0):] }
