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
	"jiyi/segment"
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
		literal, err = c.containing(filter, words[:min(len(words), maxWords)])
		return err
	})
	ranking, err := c.Search(ctx, search)
	if err := cmp.Or(scan.Wait(), err); err != nil {
		return memory.Listing{}, err
	}
	ids := inOrder(literal, ranking, words)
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

// containing returns the memories that hold each of the words, as typed or in Simplified
// characters. A project's search takes in the global memories, since its sessions are given them.
func (c *Core) containing(f memory.Filter, words []string) ([]string, error) {
	spellings := make([][]string, len(words))
	for i, word := range words {
		spellings[i] = slices.Compact([]string{word, segment.Simplify(word)})
	}
	ids, err := c.store.IDsContaining(f, spellings)
	if err != nil || f.Project == "" || f.Project == memory.Global {
		return ids, err
	}
	f.Project = memory.Global
	global, err := c.store.IDsContaining(f, spellings)
	return append(ids, global...), err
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
func inOrder(literal []string, ranking []memory.Candidate, words []string) []string {
	const minRelevance = 0.3
	var both, related []string
	for _, candidate := range ranking {
		switch {
		case slices.Contains(literal, candidate.ID) || holdsInEitherScript(candidate, words):
			both = append(both, candidate.ID)
		case candidate.Relevance >= minRelevance:
			related = append(related, candidate.ID)
		}
	}
	return union(both, append(literal, related...))
}

// holdsInEitherScript reports whether a memory has all the words, in Simplified or in Traditional characters.
func holdsInEitherScript(candidate memory.Candidate, words []string) bool {
	if len(candidate.Matched) == 0 {
		return false
	}
	text := segment.Simplify(candidate.Text())
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, segment.Simplify(word)) })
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
