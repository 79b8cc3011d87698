// Package rules distils a session without a model, by how things are worded in
// Chinese and English. It quotes what was said and adds only labels, and it
// stays silent when in doubt.
//
// The expressions that it goes by are in the files named cues_*.go.
package rules

import (
	"slices"
	"strconv"

	"jiyi/core/internal/distill"
	"jiyi/core/memory"
)

// Window is how many earlier exchanges Distill should be shown, so that a long
// hunt for a bug stays one memory.
const Window = 80

// Distill returns what a session's latest exchanges add to its memories. The
// first known ones were distilled before, though the last of those may have
// grown since.
func Distill(session memory.Session, exchanges []memory.Exchange, known int) []distill.Candidate {
	if len(exchanges) == 0 {
		return nil
	}
	turns := turnsOf(exchanges)
	labels := labelsFor(turns)
	grown := max(known-1, 0)

	var found []distill.Candidate
	for i := grown; i < len(turns); i++ {
		if i >= known {
			found = append(found, saidByUser(session, turns, i, labels)...)
		}
		if choice, ok := assistantsChoice(turns[i]); ok {
			found = append(found, choice)
		}
	}
	for _, hunt := range huntsIn(turns) {
		if hunt.turns[len(hunt.turns)-1].index < grown {
			continue
		}
		if fix, ok := hunt.fix(labels); ok {
			found = append(found, fix)
		}
	}
	if progress, ok := progressOf(session, turns, labels); ok {
		found = append(found, progress)
	}
	return found
}

func saidByUser(session memory.Session, turns []*turn, i int, labels labels) []distill.Candidate {
	t := turns[i]
	if t.Via == memory.ViaAnswer {
		return answeredQuestions(t)
	}
	if note, ok := Remember(session.ID, t.Prompt); ok {
		note.Sources, note.Created, note.Updated = []string{t.ID}, t.Created, t.Created
		return []distill.Candidate{note}
	}
	if i > 0 {
		if choice, ok := acceptedProposal(turns[i-1], t, labels); ok {
			return append(statementsIn(t, memory.Preference, memory.Fact), choice)
		}
	}
	return statementsIn(t, memory.Preference, memory.Fact, memory.Decision)
}

// candidate makes the nth memory of a kind that begins with the first of the turns.
func candidate(kind memory.Kind, n int, title, body string, turns ...*turn) distill.Candidate {
	m := memory.Memory{
		ID:       distill.ID(turns[0].ID, string(kind), strconv.Itoa(n)),
		Kind:     kind,
		Title:    titleOf(title),
		Body:     body,
		Keywords: keywordsIn(title + "\n" + body),
		Origin:   memory.ByRules,
		Created:  turns[0].Created,
		Updated:  turns[len(turns)-1].Created,
	}
	for _, t := range turns {
		m.Sources = append(m.Sources, t.ID)
	}
	return distill.Candidate{Memory: m}
}

// changedFiles returns the files that the turns changed, the latest turn's first.
func changedFiles(turns []*turn) []string {
	const most = 10
	var files []string
	for _, t := range slices.Backward(turns) {
		for _, file := range t.Files {
			if len(files) < most && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// Title returns a title for a session: its first request that makes sense by
// itself, or nothing so far.
func Title(exchanges []memory.Exchange) string { return titleOf(firstRequest(turnsOf(exchanges))) }
