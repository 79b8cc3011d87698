package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// The size of a progress note's parts, which together fit their share of a briefing.
const (
	maxDoneBytes = 320
	maxNextBytes = 260
	maxFiles     = 10
)

// progressOf returns where a session's work stands, if it changed files or left steps open.
func progressOf(session memory.Session, turns []*turn) []distill.Candidate {
	last := turns[len(turns)-1]
	work := latestWork(turns)
	p := distill.Progress{Blocked: blockerIn(last), Next: nextSteps(turns[max(work, 0):])}
	onlyAsks := len(last.typed) > 0 && last.typed[0].IsQuestion() && !last.typed[0].Has(wrapsUp) && len(last.Tasks) == 0
	if work < 0 && (len(p.Next) == 0 || onlyAsks) {
		return nil
	}
	if work < 0 {
		work = len(turns) - 1
	}
	t, task := turns[work], mainTask(turns[:work+1])
	if t.next == nil || !t.next.saysProblemRemains() {
		p.Done = summaryOf(t.Answer)
	} else {
		p.Blocked = cmp.Or(p.Blocked, clip.Head(phrase.Join(t.next.typed), maxProblemBytes))
	}
	body := p.Body(t.labels)
	if p.Done == "" && len(t.Files) > 0 {
		body = distill.Lines(t.labels.Unfinished+cmp.Or(task, strings.Join(t.Files[:min(len(t.Files), maxFiles)], ", ")), body)
	}

	c := t.candidate("", memory.Progress, body)
	c.ID, c.Gist = distill.ProgressID(session.ID), distill.Lines(append([]string{p.Done}, p.Next...)...)
	c.Title, c.Files = memory.TitleOf(cmp.Or(task, session.Title, body)), t.Files[:min(len(t.Files), maxFiles)]
	c.Sources, c.Updated = slices.Compact([]string{t.ID, last.ID}), last.Created
	return []distill.Candidate{c}
}

// latestWork returns the index of the last turn that changed files or says that it did, or -1.
func latestWork(turns []*turn) int {
	for i, t := range slices.Backward(turns) {
		if len(t.Files) > 0 || len(t.Notes) > 0 && phrase.Of(t.Answer).Has(reportsWork) && !phrase.Of(t.Answer).Has(recalls) {
			return i
		}
	}
	return -1
}

// mainTask returns the request that led to the most changed files, and the latest of equals.
// Work that follows "go on", a correction or a question belongs to the request before it.
func mainTask(turns []*turn) string {
	const minWeight = 2
	var main, task string
	var most, files int
	for _, t := range turns {
		asked := phrase.Task(t.Exchange)
		steers := len(t.typed) > 0 && (t.typed[0].Has(objects) || t.typed[0].IsQuestion() || t.saysProblemRemains()) || phrase.KeywordsOf(asked).Weight() < minWeight
		if asked != "" && (task == "" || !steers) {
			task, files = asked, 0
		}
		if files += len(t.Files); files >= most {
			main, most = task, files
		}
	}
	return main
}

// summaryOf returns the first sentences of an answer that say what was done.
func summaryOf(answer string) string {
	var sentences []phrase.Phrase
	for _, b := range blocksOf(answer) {
		for _, s := range b.sentences {
			if s.Has(plansNext) {
				return fit(sentences, maxDoneBytes)
			}
			if !isAside(s) && !opensList(s.Text) && phrase.KeywordsOf(s.Text).Weight() >= 1 {
				sentences = append(sentences, s)
			}
		}
	}
	return fit(sentences, maxDoneBytes)
}

// blockerIn returns what the latest turn says holds the work up: in the
// assistant's words, or else as the error of a command that it ended on.
func blockerIn(t *turn) string {
	for _, b := range blocksOf(t.Answer) {
		if i := slices.IndexFunc(b.sentences, func(s phrase.Phrase) bool { return s.Has(isBlocked) }); i >= 0 {
			return clip.Head(b.sentences[i].Text, maxNextBytes)
		}
	}
	if len(t.Failures) == 0 {
		return ""
	}
	f := t.Failures[len(t.Failures)-1]
	if f.Tool != memory.ShellTool || f.Worked != "" || len(f.Steps) > 0 || f.Edited {
		return ""
	}
	return describeCall(f) + t.labels.Failed + f.Error
}

// nextSteps returns the open tasks, or else the last plan that the user or the assistant named.
func nextSteps(turns []*turn) []string {
	var steps []phrase.Phrase
	for _, task := range turns[len(turns)-1].Tasks {
		steps = append(steps, phrase.Of(task.Text))
	}
	for i := len(turns) - 1; i >= 0 && len(steps) == 0; i-- {
		steps = plannedIn(phrase.Statements(turns[i].typed))
		if phrase.Of(turns[i].Answer).Has(recalls) {
			continue
		}
		for _, b := range blocksOf(turns[i].Answer) {
			steps = append(steps, plannedIn(b.sentences)...)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	return []string{fit(steps, maxNextBytes)}
}

// plannedIn returns the sentence that names a next step, or the list that it opens.
func plannedIn(sentences []phrase.Phrase) []phrase.Phrase {
	i := slices.IndexFunc(sentences, func(s phrase.Phrase) bool { return s.Has(plansNext) && !isAside(s) })
	if i < 0 {
		return nil
	}
	if opensList(sentences[i].Text) {
		return slices.DeleteFunc(slices.Clone(sentences[i+1:]), isAside)
	}
	if label, step, found := sentences[i].CutLabel(); found && label.Has(plansNext) {
		return []phrase.Phrase{step}
	}
	return []phrase.Phrase{sentences[i]}
}

// fit joins as many sentences as fit in a size. The first is cut if it must be.
func fit(sentences []phrase.Phrase, maxBytes int) string {
	n := min(len(sentences), 1)
	for n < len(sentences) && len(phrase.Join(sentences[:n+1])) <= maxBytes {
		n++
	}
	return clip.Head(phrase.Join(sentences[:n]), maxBytes)
}
