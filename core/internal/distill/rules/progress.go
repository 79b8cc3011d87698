package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/wording"
	"jiyi/core/memory"
)

// The sizes in bytes of a progress memory's parts, which together fit the share
// of a briefing that is kept for it.
const (
	longestDone = 400
	longestNext = 320
	mostSteps   = 4 // turns of work that it looks back on
)

// progressOf returns where a session's work stands, if it did or planned any.
func progressOf(session memory.Session, turns []*turn, labels labels) (distill.Candidate, bool) {
	steps := latestSteps(turns)
	if len(steps) == 0 {
		return distill.Candidate{}, false
	}
	done, next := doneIn(steps), fit(nextAfter(steps, turns), longestNext)
	body := line(labels.done, done)
	if last := turns[len(turns)-1]; last.Answer == "" && len(last.Files) > 0 {
		body += line(labels.unfinished, cmp.Or(request(last), taskOf(steps, turns)))
	}
	if body += line(labels.next, next); body == "" {
		return distill.Candidate{}, false
	}
	c := candidate(memory.Progress, 0, cmp.Or(session.Title, taskOf(steps, turns), done, next), strings.TrimSpace(body), steps...)
	c.ID, c.Gist, c.Files = distill.ProgressID(session.ID), strings.TrimSpace(done+"\n"+next), changedFiles(steps)
	if session.Updated.After(c.Updated) {
		c.Updated = session.Updated
	}
	return c, true
}

// latestSteps returns the last few turns that moved the work on, in order.
func latestSteps(turns []*turn) []*turn {
	var steps []*turn
	for _, t := range slices.Backward(turns) {
		if isStep(t) {
			if steps = slices.Insert(steps, 0, t); len(steps) == mostSteps {
				break
			}
		}
	}
	return steps
}

func isStep(t *turn) bool {
	if len(t.Files) > 0 || len(plansOf(t)) > 0 {
		return true
	}
	if _, asked := Remember(t.Session, t.Prompt); asked || t.userSays(lookingBack) || t.assistantSays(recalling) {
		return false
	}
	reports := slices.ContainsFunc(t.answer(), func(p point) bool {
		return p.says() && (p.Has(didWork) || p.role == ofDone && len(nextIn(t)) > 0)
	})
	return reports || t.userSays(wrappingUp) && len(nextIn(t)) > 0 || t.index == 0 && len(t.Tasks) > 0
}

// plansOf returns what the user says will be done in a later session.
func plansOf(t *turn) []wording.Phrase {
	var plans []wording.Phrase
	for _, s := range t.typed {
		if start, _, found := s.Find(plan); found && !isQuestion(s) {
			for _, clause := range s.Clauses() {
				if clause.End > start && weight(s.From(clause.Start).Text) >= 2.5 && !s.From(clause.Start).Has(barePlan) {
					plans = append(plans, s.From(clause.Start).WithoutLeadIn())
					break
				}
			}
		}
	}
	return plans
}

// doneIn tells what the steps achieved. A closing summary speaks for those before it.
func doneIn(steps []*turn) string {
	var leads []wording.Phrase
	room := longestDone
	for i, t := range slices.Backward(steps) {
		done := achievements(t)
		if len(done) == 0 || len(leads) > 0 && overlaps(done[0].Text, join(leads)) {
			continue
		}
		closing := t.userSays(wrappingUp) || len(nextIn(t)) > 0 && slices.ContainsFunc(t.answer(), func(p point) bool { return p.role == ofDone })
		size := longestDone / 2
		if len(leads) == 0 && (closing || i == 0) {
			size = longestDone
		} else if len(leads) > 0 {
			done = done[:1]
		}
		lead := fit(done, size)
		if room -= len(lead); room < 0 && len(leads) > 0 {
			break
		}
		if leads = slices.Insert(leads, 0, wording.Of(lead)); closing {
			break
		}
	}
	return join(leads)
}

// achievements returns the sentences of an answer that say what was done.
func achievements(t *turn) []wording.Phrase {
	var lead, listed, acts []wording.Phrase
	for _, p := range t.answer() {
		if !p.says() || p.role == ofNext || p.role == ofCause || p.Has(nextStep) && !p.Has(didChange) && !p.Has(didWork) || p.Has(bareSuccess) {
			continue
		}
		s := p.WithoutLeadIn()
		if start, _, found := s.Find(nextStep); found && start > 0 {
			s = s.Slice(0, clauseStart(s, start))
		}
		switch {
		case weight(s.Text) < 1:
		case p.role == ofDone || p.role == ofFix:
			listed = append(listed, s)
		case s.Has(didChange) || s.Has(didWork) || len(acts) > 0 && (s.Has(passing) || p.item):
			acts = append(acts, s)
		case len(t.Files) > 0:
			lead = append(lead, s)
		}
	}
	if len(listed) > 0 && len(acts) > 0 && strings.Index(t.Answer, acts[0].Text) < strings.Index(t.Answer, listed[0].Text) {
		return append(acts[:1], listed...)
	}
	for _, found := range [][]wording.Phrase{listed, acts, lead} {
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

func clauseStart(s wording.Phrase, at int) int {
	for _, clause := range s.Clauses() {
		if at < clause.End {
			return clause.Start
		}
	}
	return 0
}

// nextIn returns the next steps that an answer names.
func nextIn(t *turn) []wording.Phrase {
	var next []wording.Phrase
	for _, p := range t.answer() {
		start, _, found := p.Find(nextStep)
		switch {
		case p.intro || isQuestion(p.Phrase) || p.Has(courtesy) && !p.item || p.Has(nothingLeft):
		case p.role == ofNext:
			next = append(next, p.Phrase)
		case found && p.role != ofCause:
			if s := withoutOpening(p.From(clauseStart(p.Phrase, start)), nextOpening); weight(s.Text) >= 1.5 {
				next = append(next, s)
			}
		}
	}
	return next
}

// nextAfter returns what is still to do: the latest plan, less what was done since.
func nextAfter(steps, turns []*turn) []wording.Phrase {
	var next []wording.Phrase
	add := func(s wording.Phrase) {
		if !overlaps(s.Text, join(next)) {
			next = append(next, s)
		}
	}
	since := ""
	for _, t := range slices.Backward(steps) {
		for _, s := range slices.Concat(plansOf(t), nextIn(t)) {
			if wording.TermsOf(s.Text).Within(wording.TermsOf(since)) < 0.5 {
				add(s)
			}
		}
		if len(next) > 0 || len(t.Files) > 0 && weight(t.words()) < 2 { // "go on" may have meant all of it
			break
		}
		since += t.words() + "\n" + t.Answer + "\n"
	}
	for _, task := range turns[len(turns)-1].Tasks {
		add(wording.Of(task.Text))
	}
	return next
}

// taskOf returns the request that the steps go back to.
func taskOf(steps, turns []*turn) string {
	task := ""
	for _, t := range slices.Backward(turns[:steps[len(steps)-1].index+1]) {
		if asked := request(t); asked != "" && (t.index < steps[0].index || len(t.Files) > 0 || task == "") {
			task = asked
		}
		if task != "" && t.index <= steps[0].index {
			break
		}
	}
	return task
}

// request returns what a turn asks for, unless that makes no sense by itself.
func request(t *turn) string {
	if t.Via == memory.ViaAnswer || t.Via == memory.ViaRejection {
		return ""
	}
	for _, s := range t.typed {
		s = withoutOpening(s, requestOpener)
		kind, _ := classify(s)
		if weight(s.Text) >= 2.5 && kind != memory.Preference && !s.Has(persisting) && !s.Has(wrappingUp) && !s.Has(confirming) && !s.Has(rememberBefore) {
			if at, _, found := s.Find(trouble); found {
				return symptomIn(s.From(clauseStart(s, min(at, 0))), pastedError(t.Prompt))
			}
			return capital(clip(s.Text, longestError))
		}
	}
	return withoutPlace(pastedError(t.Prompt))
}
