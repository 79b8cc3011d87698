package tidy

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"jiyi/core/internal/compare"
	"jiyi/core/memory"
)

// entry is a memory with what it claims.
type entry struct {
	memory.Memory
	claim compare.Claim
}

func entryOf(m memory.Memory) *entry { return &entry{Memory: m, claim: compare.Of(m.Text())} }

// entriesOf leaves out progress, which tells of one session and claims nothing.
func entriesOf(memories []memory.Memory) []*entry {
	var entries []*entry
	for _, m := range memories {
		if m.Kind != memory.Progress {
			entries = append(entries, entryOf(m))
		}
	}
	return entries
}

// pair is two memories, and how the later bears on the earlier.
type pair struct {
	older, newer *entry
	relation     compare.Relation
}

func pairOf(a, b *entry) pair {
	if a.Updated.After(b.Updated) {
		a, b = b, a
	}
	p := pair{a, b, compare.Compare(a.claim, b.claim)}
	if a.Updated.Equal(b.Updated) {
		if reversed := compare.Compare(b.claim, a.claim); reversed > p.relation {
			p = pair{b, a, reversed}
		}
	}
	if p.relation == compare.Replaces && p.older.Kind == memory.Fix {
		p.relation = compare.Conflicts // what once cured an error stays true
	}
	return p
}

// finding returns what the pair's relation calls for, if anything.
func (p pair) finding() (finding, bool) {
	switch p.relation {
	case compare.Same, compare.Similar:
		kept, dropped := p.older, p.newer
		if byStanding(kept, dropped) > 0 {
			kept, dropped = dropped, kept
		}
		return finding{memory.Duplicate, dropped.Memory, kept.Memory, p.relation == compare.Same}, true
	case compare.Replaces:
		return finding{memory.Replaced, p.older.Memory, p.newer.Memory, true}, true
	case compare.Conflicts:
		return finding{memory.Contradiction, p.older.Memory, p.newer.Memory, false}, true
	}
	return finding{}, false
}

// byStanding sorts first the memory that its duplicates should give way to.
func byStanding(a, b *entry) int {
	rank := func(e *entry) int {
		return slices.Index([]bool{e.Protected(), e.Kind == memory.Preference, broughtIn(e.Memory), true}, true)
	}
	return cmp.Or(rank(a)-rank(b), a.Created.Compare(b.Created), strings.Compare(a.ID, b.ID))
}

// duplicatesIn returns the entries that say the same as another, and the rest.
// Only those with the same terms are compared.
func duplicatesIn(entries []*entry) (duplicates []finding, distinct []*entry) {
	const mostCompared = 20
	slices.SortFunc(entries, byStanding)
	byTerms := map[string][]*entry{}
	for _, e := range entries {
		key := strings.Join(e.claim.Terms(), " ")
		alike := byTerms[key][:min(len(byTerms[key]), mostCompared)]
		i := slices.IndexFunc(alike, func(kept *entry) bool {
			return kept.Text() == e.Text() || compare.Compare(kept.claim, e.claim) == compare.Same
		})
		if i < 0 {
			byTerms[key], distinct = append(byTerms[key], e), append(distinct, e)
			continue
		}
		duplicates = append(duplicates, finding{memory.Duplicate, e.Memory, alike[i].Memory, true})
		if e.Updated.After(alike[i].Updated) {
			alike[i].Updated = e.Updated
		}
	}
	return duplicates, distinct
}

// pairsIn returns the entries that bear on each other, the surest first. Each is
// compared with a bounded number of earlier ones.
func pairsIn(ctx context.Context, entries []*entry) ([]pair, error) {
	// Of two from one moment, the one that tells of a change comes last.
	slices.SortStableFunc(entries, func(a, b *entry) int {
		return cmp.Or(a.Updated.Compare(b.Updated), len(a.claim.Outdates())-len(b.claim.Outdates()))
	})
	var pairs []pair
	earlier := postings{}
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, other := range earlier.near(e.claim) {
			if p := pairOf(other, e); p.relation != compare.Unrelated {
				pairs = append(pairs, p)
			}
		}
		for _, term := range e.claim.Terms() {
			earlier[term] = append(earlier[term], e)
		}
	}
	slices.SortStableFunc(pairs, byUrgency)
	return pairs, nil
}

// byUrgency puts replacements in the order in which they happened, since a memory
// that has been retired replaces nothing. Of the rest, the latest matter most.
func byUrgency(a, b pair) int {
	inTime := a.newer.Updated.Compare(b.newer.Updated)
	if a.relation != compare.Replaces {
		inTime = -inTime
	}
	return cmp.Or(int(b.relation-a.relation), inTime)
}

// postings lists, for each term, the entries that have it, the oldest first.
type postings map[string][]*entry

// near returns the latest entries that share a claim's rarest terms, and more of
// those that it may replace.
func (p postings) near(c compare.Claim) []*entry {
	const rareTerms, perTerm, perChange = 3, 5, 100
	var found []*entry
	take := func(terms []string, lists, latest int) {
		for _, list := range p.shortest(terms, lists) {
			for _, e := range list[max(len(list)-latest, 0):] {
				if !slices.Contains(found, e) {
					found = append(found, e)
				}
			}
		}
	}
	take(c.Terms(), rareTerms, perTerm)
	for _, terms := range c.Outdates() {
		take(terms, 1, perChange)
	}
	return found
}

// shortest returns the n shortest lists that the terms have.
func (p postings) shortest(terms []string, n int) [][]*entry {
	var lists [][]*entry
	for _, term := range terms {
		if len(p[term]) > 0 {
			lists = append(lists, p[term])
		}
	}
	slices.SortStableFunc(lists, func(a, b []*entry) int { return len(a) - len(b) })
	return lists[:min(len(lists), n)]
}
