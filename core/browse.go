package core

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Browse returns a page of the memories that match a query: the latest first,
// or with a text the best first.
//
// It is for search-as-you-type: besides what Search ranks highly, it finds the
// memories that contain the words as substrings.
func (c *Core) Browse(ctx context.Context, q memory.Query) (memory.Listing, error) {
	words := strings.Fields(q.Text)
	if len(words) == 0 {
		return c.latest(q.Filter)
	}
	const depth, maxWords = 100, 12
	search := q
	search.Limit, search.Offset = depth, 0
	filter, err := c.resolve(q.Filter)
	if err != nil {
		return memory.Listing{}, err
	}
	var literal []string
	var scan errgroup.Group
	scan.Go(func() (err error) {
		literal, err = c.store.IDsContaining(filter, words[:min(len(words), maxWords)])
		return err
	})
	ranking, err := c.Search(ctx, search)
	if err := cmp.Or(scan.Wait(), err); err != nil {
		return memory.Listing{}, err
	}
	ids := inOrder(literal, ranking, filter.Project)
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

// inOrder returns the ids that both match literally and rank, then those that only
// match literally, then those that only rank.
func inOrder(literal []string, ranking []memory.Candidate, project string) []string {
	const minRelevance = 0.3
	var both, related []string
	for _, candidate := range ranking {
		switch {
		case slices.Contains(literal, candidate.ID):
			both = append(both, candidate.ID)
		case candidate.Relevance >= minRelevance && (project == "" || candidate.Project == project):
			related = append(related, candidate.ID)
		}
	}
	return union(both, append(literal, related...))
}

// matchesIn returns the pieces of a text's beginning that are one of the words,
// in any case.
func matchesIn(text string, words []string) []string {
	const maxSearchedBytes = 4 << 10
	text = clip.Head(text, maxSearchedBytes)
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
