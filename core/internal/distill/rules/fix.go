package rules

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// fix returns the hunt as one memory, if it came to anything.
func (h *hunt) fix(labels labels) (distill.Candidate, bool) {
	if !h.worthKeeping() {
		return distill.Candidate{}, false
	}
	var causes, fixes, tried []phrase.Phrase
	for i, d := range h.attempts {
		switch last := i == len(h.attempts)-1; {
		case d.failed || h.failed && last:
			tried = append(tried, phrases(firstSentence(d.fix))...)
		case last || d.certainty > guessed || !phrase.Of(d.fix).Has(tentative):
			causes, fixes = append(causes, phrases(d.cause)...), append(fixes, phrases(d.fix)...)
		}
	}
	fixLabel := labels.fix
	if !h.solved() {
		fixLabel = labels.advice
	}
	cause, fix := firstAndLast(causes), firstAndLast(fixes)
	title := h.title()
	body := h.problem(labels) + line(labels.cause, cause) + line(fixLabel, fix) + line(labels.tried, fit(tried, longestError))
	if h.failed {
		title, body = labels.unsolved+title, labels.unsolved+body
	}
	c := candidate(memory.Fix, 0, title, strings.TrimSpace(body), h.turns...)
	c.Gist, c.Files = strings.TrimSpace(cause+"\n"+fix), changedFiles(h.turns)
	return c, true
}

func (h *hunt) solved() bool {
	return h.confirmed || !h.failed && len(h.attempts) > 0 && h.attempts[len(h.attempts)-1].applied
}

// recalled reports whether the hunt only went over what an earlier session found.
func (h *hunt) recalled() bool {
	return len(changedFiles(h.turns)) == 0 && !h.confirmed && slices.ContainsFunc(h.turns, func(t *turn) bool { return t.assistantSays(recalling) })
}

// worthKeeping leaves out guesses, what was recalled and not found out, and the
// assistant's own slips on the way to something else.
func (h *hunt) worthKeeping() bool {
	return !h.recalled() && slices.ContainsFunc(h.attempts, func(d diagnosis) bool {
		switch {
		case h.report == (report{}):
			return d.certainty >= explained && d.fix != "" && d.applied && !phrase.Of(strings.Join(h.errors, "\n")+"\n"+d.cause).Has(slip)
		case d.applied || h.confirmed:
			return d.fix != "" && (d.cause != "" || len(h.errors) > 0) || d.certainty >= named
		case h.implied:
			return false
		}
		return d.certainty >= explained && d.fix != "" || d.certainty >= named && len(h.turns) > 1
	})
}

// title is the error, unless the user's own words say more.
func (h *hunt) title() string {
	if len(h.errors) == 0 {
		return cmp.Or(h.symptom, request(h.turns[0]))
	}
	message := withoutPlace(h.errors[0])
	if h.symptom != "" && (weight(message) < 3 || h.error == "" && weight(h.symptom) >= 4) {
		return h.symptom
	}
	return message
}

// problem returns the lines that describe what went wrong. The first is the
// title, so that a memory's text does not hold it twice.
func (h *hunt) problem(labels labels) string {
	title := h.title()
	lines := line("", title)
	if title != h.symptom && weight(h.symptom) >= 3 {
		lines += line(labels.problem, h.symptom)
	}
	if len(h.errors) > 0 && title == h.symptom {
		lines += line(labels.error, h.errors[0])
	}
	if len(h.errors) > 1 {
		lines += line(labels.then, withoutPlace(h.errors[len(h.errors)-1]))
	}
	return lines
}

func phrases(text string) []phrase.Phrase {
	if text == "" {
		return nil
	}
	return []phrase.Phrase{phrase.Of(text)}
}

func firstSentence(text string) string {
	if sentences := phrase.Sentences(text); len(sentences) > 0 {
		return sentences[0].Text
	}
	return ""
}

// firstAndLast joins what belongs to the two errors that a memory shows.
func firstAndLast(list []phrase.Phrase) string {
	if len(list) > 2 {
		list = []phrase.Phrase{list[0], list[len(list)-1]}
	}
	return join(list)
}
