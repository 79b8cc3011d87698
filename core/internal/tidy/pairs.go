package tidy

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/memory"
)

// entry is a memory with its parsed text.
type entry struct {
	memory.Memory
	statement compare.Statement
}

func statementOf(m memory.Memory) compare.Statement { return compare.Of(m.Text(), m.Keywords...) }

func entryOf(m memory.Memory) *entry { return &entry{Memory: m, statement: statementOf(m)} }

// entriesOf leaves out progress notes, which each describe one session only.
func entriesOf(memories []memory.Memory) []*entry {
	var entries []*entry
	for _, m := range memories {
		if m.Kind != memory.Progress {
			entries = append(entries, entryOf(m))
		}
	}
	return entries
}

// pair is two memories, and what the later one means for the earlier.
type pair struct {
	older, newer *entry
	relation     compare.Relation
	unordered    bool // it is not known which came later
	byModel      bool // the relation is a model's verdict
}

func pairOf(older, newer *entry) pair {
	p := pair{older: older, newer: newer, relation: compare.Compare(older.statement, newer.statement)}
	if older.Kind == memory.Fix && p.relation.IsReversal() {
		p.relation = compare.Differs // what once fixed an error stays true
	}
	return p
}

func (p pair) oldValue() string { return compare.OldValue(p.older.statement, p.newer.statement) }

// orderedPair compares two memories in the order in which they came. Where that
// is not known, the one that announces a change counts as the later.
func orderedPair(order timeline, a, b *entry) (pair, error) {
	sign, err := order.compare(a.Memory, b.Memory)
	switch {
	case err != nil:
		return pair{}, err
	case sign < 0:
		return pairOf(a, b), nil
	case sign > 0:
		return pairOf(b, a), nil
	}
	p, reversed := pairOf(a, b), pairOf(b, a)
	if reversed.relation > p.relation {
		p, reversed = reversed, p
	}
	if p.relation.IsReversal() && (reversed.relation == p.relation || !p.newer.statement.AnnouncesChange()) {
		p.relation = compare.Differs
	}
	p.unordered = true
	return p, nil
}

// findingsOf returns what the pairs' relations call for.
func findingsOf(pairs []pair) []finding {
	var findings []finding
	for _, p := range pairs {
		f := finding{memory: p.older.Memory, other: p.newer.Memory, byWording: !p.byModel}
		switch p.relation {
		case compare.Same:
			f = duplicateFinding(p.older, p.newer, certain)
		case compare.Similar:
			f = duplicateFinding(p.older, p.newer, possible)
		case compare.Replaces:
			f.reason, f.certainty = memory.Replaced, certain
		case compare.Contradicts:
			f.reason, f.certainty = memory.Contradiction, probable
		case compare.Differs:
			f.reason, f.certainty = memory.Contradiction, possible
		default:
			continue
		}
		findings = append(findings, f)
	}
	return findings
}

// relatedPairs returns the pairs of entries that are related, the surest first.
// Each entry is compared with a bounded number of earlier ones.
func relatedPairs(ctx context.Context, order timeline, entries []*entry) ([]pair, error) {
	slices.SortStableFunc(entries, oldestFirst)
	var pairs []pair
	earlier := postings{}
	for _, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, other := range earlier.candidates(e.statement) {
			p, err := orderedPair(order, other, e)
			if err != nil {
				return nil, err
			}
			// Which of several memories a new value is for was settled when it was saved.
			if p.relation == compare.Contradicts && p.oldValue() != "" {
				p.relation = compare.Differs
			}
			if p.relation != compare.Unrelated {
				pairs = append(pairs, p)
			}
		}
		for _, term := range e.statement.Terms() {
			earlier[term] = append(earlier[term], e)
		}
	}
	slices.SortStableFunc(pairs, surestFirst)
	return pairs, nil
}

// oldestFirst sorts entries by date. Of two with one date, a change comes last.
func oldestFirst(a, b *entry) int {
	rank := func(e *entry) int {
		if e.statement.AnnouncesChange() {
			return 1
		}
		return 0
	}
	return cmp.Or(a.Updated.Compare(b.Updated), rank(a)-rank(b))
}

// surestFirst sorts pairs by relation. Replacements are in the order in which they
// happened, since a retired memory replaces nothing. Of the rest, the latest come first.
func surestFirst(a, b pair) int {
	byTime := a.newer.Updated.Compare(b.newer.Updated)
	if a.relation != compare.Replaces {
		byTime = -byTime
	}
	return cmp.Or(cmp.Compare(b.relation, a.relation), byTime)
}

// postings lists, for each term, the entries that have it, the oldest first.
type postings map[string][]*entry

// candidates returns the latest entries that share a statement's rarest terms,
// and more of those that it may replace.
func (p postings) candidates(s compare.Statement) []*entry {
	const rareTerms, maxPerTerm, maxPerChange = 3, 5, 100
	var found []*entry
	take := func(terms []string, lists, limit int) {
		for _, list := range p.shortest(terms, lists) {
			for _, e := range list[max(len(list)-limit, 0):] {
				if !slices.Contains(found, e) {
					found = append(found, e)
				}
			}
		}
	}
	take(s.Terms(), rareTerms, maxPerTerm)
	if s.AnnouncesChange() {
		for _, terms := range s.SearchTerms() {
			take(terms, 1, maxPerChange)
		}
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
