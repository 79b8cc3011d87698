package core

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"jiyi/core/memory"
)

// Browse returns a page of the memories that match a query: the latest first,
// or with a text the best first.
//
// It suits searching as one types. Beside what Search ranks highly, it finds
// whatever holds the words letter for letter, half-typed ones too.
func (c *Core) Browse(ctx context.Context, q memory.Query) (memory.Listing, error) {
	words := strings.Fields(q.Text)
	if len(words) == 0 {
		return c.latest(q.Filter)
	}
	const depth = 100
	search := q
	search.Limit, search.Offset = depth, 0
	ranking, err := c.Search(ctx, search)
	if err != nil {
		return memory.Listing{}, err
	}
	ids, err := c.findIDs(q.Filter, words, ranking)
	if err != nil {
		return memory.Listing{}, err
	}
	page := ids[min(q.Offset, len(ids)):min(q.Offset+limitOf(q.Filter), len(ids))]
	memories, err := c.MemoriesByID(page)
	listing := memory.Listing{Total: len(ids)}
	for _, m := range memories {
		found := memory.Found{Memory: m, Matches: matchesIn(m.Title+"\n"+m.Body, words)}
		if i := slices.IndexFunc(ranking, func(r memory.Candidate) bool { return r.ID == m.ID }); i >= 0 {
			found.Matches = union(found.Matches, ranking[i].Matched)
			found.ByMeaning = len(found.Matches) == 0 && ranking[i].Keyword == 0
		}
		listing.Found = append(listing.Found, found)
	}
	return listing, err
}

func (c *Core) latest(f memory.Filter) (listing memory.Listing, err error) {
	memories, err := c.Memories(f)
	if err != nil {
		return listing, err
	}
	for _, m := range memories {
		listing.Found = append(listing.Found, memory.Found{Memory: m})
	}
	listing.Total, err = c.CountMemories(f)
	return listing, err
}

// findIDs returns what holds the words and ranks, then what only holds them, then what only ranks.
func (c *Core) findIDs(filter memory.Filter, words []string, ranking []memory.Candidate) ([]string, error) {
	const leastRelevance, mostWords = 0.3, 12
	filter, err := c.resolve(filter)
	if err != nil {
		return nil, err
	}
	literal, err := c.store.IDsContaining(filter, words[:min(len(words), mostWords)])
	if err != nil {
		return nil, err
	}
	var both, related []string
	for _, candidate := range ranking {
		switch {
		case slices.Contains(literal, candidate.ID):
			both = append(both, candidate.ID)
		case candidate.Relevance >= leastRelevance && (filter.Project == "" || candidate.Project == filter.Project):
			related = append(related, candidate.ID)
		}
	}
	return union(both, append(literal, related...)), nil
}

// matchesIn returns the pieces of a text's beginning that are one of the words,
// in any case.
func matchesIn(text string, words []string) []string {
	const searched = 4 << 10
	text = text[:min(len(text), searched)]
	var matches []string
	for _, word := range words {
		for start := range max(0, len(text)-len(word)+1) {
			if piece := text[start : start+len(word)]; piece == word || piece[0] < utf8.RuneSelf && strings.EqualFold(piece, word) {
				matches = append(matches, piece)
			}
		}
	}
	return union(nil, matches)
}
