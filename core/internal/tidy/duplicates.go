package tidy

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/compare"
	"jiyi/core/memory"
)

// findDuplicates returns a finding for each entry that says the same as another,
// and the remaining entries. Only those with the same terms are compared.
func findDuplicates(entries []*entry) (duplicates []finding, distinct []*entry) {
	const maxCompared = 20
	slices.SortFunc(entries, keptFirst)
	byTerms := map[string][]*entry{}
	for _, e := range entries {
		key := strings.Join(e.statement.Terms(), " ")
		alike := byTerms[key][:min(len(byTerms[key]), maxCompared)]
		i := slices.IndexFunc(alike, func(kept *entry) bool {
			return kept.Text() == e.Text() || compare.Compare(kept.statement, e.statement) == compare.Same
		})
		if i < 0 {
			byTerms[key] = append(byTerms[key], e)
			distinct = append(distinct, e)
			continue
		}
		kept := alike[i]
		duplicates = append(duplicates, duplicateFinding(kept, e, certain))
		if e.Updated.After(kept.Updated) {
			kept.Updated = e.Updated
		}
	}
	return duplicates, distinct
}

func duplicateFinding(a, b *entry, c certainty) finding {
	kept, dropped := a, b
	if keptFirst(a, b) > 0 {
		kept, dropped = b, a
	}
	return finding{reason: memory.Duplicate, memory: dropped.Memory, other: kept.Memory, certainty: c}
}

// keptFirst sorts duplicates so that the one to keep comes first.
func keptFirst(a, b *entry) int {
	rank := func(e *entry) int {
		switch {
		case e.Protected():
			return 0
		case e.Kind == memory.Preference:
			return 1
		case isImported(e.Memory):
			return 2
		}
		return 3
	}
	return cmp.Or(rank(a)-rank(b), a.Created.Compare(b.Created), strings.Compare(a.ID, b.ID))
}
