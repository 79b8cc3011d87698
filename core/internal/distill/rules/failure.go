package rules

import (
	"maps"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/recurrence"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// failuresIn returns a memory for each failed call that has a lesson. A project
// has one memory for each signature, and a failure that is met again confirms it.
func (x *Extractor) failuresIn(t *turn) ([]distill.Candidate, error) {
	var found []distill.Candidate
	for _, f := range t.Failures {
		id := distill.ID(t.Project, recurrence.Signature(f))
		if f.Error == "" || slices.ContainsFunc(found, func(c distill.Candidate) bool { return c.ID == id }) {
			continue
		}
		switch stored, err := distill.FindStored(x.store, id); {
		case err == nil && stored.State == memory.Active:
			found = append(found, t.confirmation(stored))
			continue
		case err == nil: // it was forgotten, or the model has written a better one
			continue
		case memory.CodeOf(err) != memory.NotFound:
			return nil, err
		}
		earlier := t.history.Failures(f)
		if lesson := lessonOf(f, earlier, t.labels); lesson != "" {
			c := t.candidate("", memory.Fix, distill.Lines(describeCall(f)+t.labels.Failed+f.Error, lesson))
			c.ID, c.Firsthand, c.Files = id, true, nil
			if f.Worked != f.Call && f.Worked != "" { // the same cure for the same call is one lesson, whatever the error
				c.Gist = code(f.Call) + " " + code(f.Worked)
			}
			for _, e := range slices.Backward(earlier) {
				c.Sources = slices.Insert(c.Sources, 0, e.Exchange)
			}
			found = append(found, c)
		}
	}
	return found, nil
}

// confirmation makes the turn one more source of a memory.
func (t *turn) confirmation(m memory.Memory) distill.Candidate {
	c := t.candidate(m.ID, m.Kind, m.Body)
	c.Confirms, c.Firsthand = m.ID, true
	return c
}

func describeCall(f memory.Failure) string {
	switch f.Tool {
	case memory.ShellTool:
		return code(f.Call)
	case memory.EditTool:
		return "Edit"
	}
	return strings.TrimSpace(f.Tool + " " + code(f.Call))
}

func code(call string) string {
	const maxBytes = 120
	if call == "" {
		return ""
	}
	return "`" + clip.Head(strings.TrimSuffix(call, " 2>&1"), maxBytes) + "`"
}

// lessonOf returns what to do about a failure, or nothing if the transcript does
// not show that. A failure that editing the code cured was about that code, and
// is a lesson only if it recurs with the same explanation.
func lessonOf(f memory.Failure, earlier []recurrence.Failure, labels distill.Labels) string {
	reply := distill.Labelled(labels.Assistant, recurringReply(f, earlier))
	switch {
	case f.Tool != memory.ShellTool && f.Tool != memory.EditTool:
		return neverWorks(f, earlier, labels)
	case f.Tool == memory.EditTool || f.Worked == "" || f.Edited:
		return reply
	case f.Worked != f.Call && (len(earlier) > 0 || isSmallChange(f.Call, f.Worked) && phrase.ErrorLine(f.Error) != ""):
		return distill.Lines(labels.Worked+code(f.Worked), reply)
	case f.Worked == f.Call && len(f.Steps) == 1:
		return distill.Lines(labels.WorkedAfter+code(f.Steps[0]), reply)
	}
	return reply
}

// neverWorks says that the very same call has failed in two earlier sessions too, if it has.
func neverWorks(f memory.Failure, earlier []recurrence.Failure, labels distill.Labels) string {
	same := slices.DeleteFunc(slices.Clone(earlier), func(e recurrence.Failure) bool { return e.Call != f.Call || e.Worked != "" })
	if f.Worked != "" || recurrence.CountSessions(same) < 2 {
		return ""
	}
	return labels.FailedBefore
}

// isSmallChange reports whether two short commands differ in so little that the
// difference must be what mattered.
func isSmallChange(failed, worked string) bool {
	const maxBytes, maxChangedWords = 100, 3
	a, b := strings.Fields(failed), strings.Fields(worked)
	missingFrom := func(words, others []string) int {
		return len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) }))
	}
	return max(len(failed), len(worked)) <= maxBytes && missingFrom(a, b)+missingFrom(b, a) <= maxChangedWords
}

// recurringReply returns the assistant's explanation of a failure, if it gave
// much the same one in an earlier session.
func recurringReply(f memory.Failure, earlier []recurrence.Failure) string {
	const maxSentences, minSharedNames = 2, 2
	known := phrase.KeywordsOf(f.Call + " " + f.Error)
	sentences := phrase.Sentences(f.Reply)
	for _, s := range slices.DeleteFunc(sentences[:min(len(sentences), maxSentences)], isAside) {
		news := phrase.KeywordsOf(s.Text)
		maps.DeleteFunc(news, func(term string, weight float64) bool { return known[term] > 0 || weight < 1 })
		saidBefore := func(e recurrence.Failure) bool { return len(news.Shared(phrase.KeywordsOf(e.Reply))) >= minSharedNames }
		if !s.IsDoubtful() && slices.ContainsFunc(earlier, saidBefore) {
			return s.Text
		}
	}
	return ""
}
