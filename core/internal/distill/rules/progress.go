package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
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
	main, title := mainStep(steps, turns, labels)
	done, next := doneIn(steps, main, labels), fit(nextAfter(steps, turns), longestNext)
	body := strings.TrimSpace(line(labels.done, done) + unfinished(steps[len(steps)-1], turns, labels) + line(labels.next, next))
	if body == "" {
		return distill.Candidate{}, false
	}
	if title == firstRequest(turns) || title == "" && steps[0].index == 0 { // the session's title is about that
		title = cmp.Or(session.Title, title)
	}
	c := candidate(memory.Progress, 0, cmp.Or(title, firstSentence(done), session.Title, body), body, steps...)
	c.ID, c.Gist, c.Files = distill.ProgressID(session.ID), strings.TrimSpace(done+"\n"+next), changedFiles(turns[firstTurn(steps[0]):])
	if session.Updated.After(c.Updated) {
		c.Updated = session.Updated
	}
	return c, true
}

// unfinished returns a line on the last step, if it was broken off or left a problem open.
func unfinished(step *turn, turns []*turn, labels labels) string {
	switch {
	case step.debugs() && step.hunt.failed:
		return line(labels.unsolved, titleOf(step.hunt.title()))
	case step.debugs() && !step.hunt.solved():
		return line(labels.unfinished, titleOf(step.hunt.title()))
	case step.Answer == "" && len(step.Files) > 0 && step.index == len(turns)-1:
		return line(labels.unfinished, cmp.Or(taskBehind(step, turns), strings.Join(changedFiles(turns[step.index:]), ", ")))
	}
	return ""
}

// latestSteps returns the last few turns that moved the work on, in order. Of a
// hunt for a bug, only the last is one.
func latestSteps(turns []*turn) []*turn {
	var steps []*turn
	for _, t := range slices.Backward(turns) {
		if len(steps) > 0 && t.debugs() && steps[0].hunt == t.hunt || !isStep(t) {
			continue
		}
		if steps = slices.Insert(steps, 0, t); len(steps) == mostSteps {
			break
		}
	}
	return steps
}

// debugs reports whether a turn went to a problem that the user reported and that took some work.
func (t *turn) debugs() bool {
	h := t.hunt
	if h == nil || h.report == (report{}) || h.title() == "" || h.recalled() {
		return false
	}
	return h.worthKeeping() && h.solved() || len(h.turns) > 1 && (h.failed || !h.implied && len(changedFiles(h.turns)) == 0)
}

func isStep(t *turn) bool {
	if len(t.Files) > 0 || t.debugs() || len(plansOf(t)) > 0 {
		return true
	}
	if t.isNote || t.userSays(lookingBack) || t.userSays(askingHow) && !t.userSays(wrappingUp) || t.assistantSays(recalling) {
		return false
	}
	plans := len(nextIn(t)) > 0
	reports := slices.ContainsFunc(t.answer(), func(p point) bool { return p.says() && (p.Has(didWork) || p.role == ofDone && plans) })
	return reports || plans && t.userSays(wrappingUp) || t.index == 0 && len(t.Tasks) > 0
}

// mainStep returns the step that changed the most files, of those that can be
// named, and its name.
func mainStep(steps, turns []*turn, labels labels) (*turn, string) {
	bySize := slices.SortedStableFunc(slices.Values(steps), func(a, b *turn) int { return len(filesOf(b)) - len(filesOf(a)) })
	for _, step := range bySize {
		if step.debugs() && step.hunt.solved() {
			return step, step.hunt.headline(labels)
		}
		if name := taskBehind(step, turns); name != "" {
			return step, name
		}
	}
	return nil, ""
}

func firstTurn(step *turn) int {
	if step.debugs() {
		return step.hunt.turns[0].index
	}
	return step.index
}

func filesOf(step *turn) []string {
	if step.debugs() {
		return changedFiles(step.hunt.turns)
	}
	return step.Files
}

// taskBehind looks back over "go on" and the like for what a step was asked to do.
func taskBehind(step *turn, turns []*turn) string {
	if step.debugs() {
		return cmp.Or(step.hunt.symptom, step.hunt.title())
	}
	for _, t := range slices.Backward(turns[:step.index+1]) {
		if asked := task(t); asked != "" || weight(t.words()) >= 2 && !t.userSays(wrappingUp) {
			return asked
		}
	}
	return ""
}
