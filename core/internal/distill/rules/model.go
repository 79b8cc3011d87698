package rules

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// LastingWishes returns what the user typed in an exchange, in their own words,
// about how work is to be done from now on. A model's preference must be one of these.
func LastingWishes(e memory.Exchange) []string {
	if e.Via == memory.ViaAnswer { // half of that prompt is the assistant's
		return nil
	}
	var wishes []string
	for _, c := range statementsIn(&turn{Exchange: e, typed: typedIn(e)}, memory.Preference) {
		wishes = append(wishes, c.Body)
	}
	return wishes
}

// Asserted returns what the user typed in an exchange, without their questions.
func Asserted(e memory.Exchange) string { return join(slices.DeleteFunc(typedIn(e), isQuestion)) }

// ProgressBody lays out a model's progress as the rules lay out their own, in
// the language of the exchanges.
func ProgressBody(exchanges []memory.Exchange, done string, next []string) string {
	var steps []phrase.Phrase
	for _, step := range next {
		if step := phrase.Of(step); step.Text != "" {
			steps = append(steps, step)
		}
	}
	labels := labelsFor(turnsOf(exchanges))
	return line(labels.done, strings.TrimSpace(done)) + line(labels.next, join(steps))
}
