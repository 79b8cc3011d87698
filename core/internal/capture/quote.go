package capture

import (
	"cmp"
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// joinQuoted ties the preferences that the agent has saved in a session, with the
// user's words, to the new exchanges. One that was saved before its prompt was on
// disk gets its source, and a candidate from the same words only confirms it.
func joinQuoted(tx *store.Store, in distill.Input, candidates []distill.Candidate) error {
	saved, err := tx.Memories(memory.Filter{Session: in.Session.ID, Kind: memory.Preference, Origin: memory.ByClaude})
	if err != nil {
		return err
	}
	for _, m := range saved {
		sources := len(m.Sources)
		for _, e := range in.Exchanges[in.FirstNew:] {
			if phrase.UserTyped(e, m.Quote) {
				m.Sources = store.WithSources(m.Sources, []string{e.ID})
			}
		}
		if len(m.Sources) > sources {
			if _, err := tx.SaveMemory(m, memory.ByClaude); err != nil {
				return err
			}
		}
		for i, c := range candidates {
			if c.Kind == memory.Preference && SameWords(c.Memory, m) {
				candidates[i].Confirms = m.ID
			}
		}
	}
	return nil
}

// SameWords reports whether a memory rests on the same words, in the same exchange,
// as a preference that has a quotation.
func SameWords(m, quoted memory.Memory) bool {
	const minShare = 0.8
	if !slices.ContainsFunc(m.Sources, func(id string) bool { return slices.Contains(quoted.Sources, id) }) {
		return false
	}
	return phrase.TermsOf(cmp.Or(m.Quote, m.Body)).Within(phrase.TermsOf(quoted.Quote+"\n"+quoted.Body)) >= minShare
}
