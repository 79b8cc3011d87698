package index

import (
	"slices"

	"jiyi/core/internal/store"
)

const (
	// maxPostings is how many of the entries that hold a term are looked up. A
	// commoner term brings up only the newest, but still counts for any candidate.
	maxPostings = 500

	// Common terms are slow to look up and are in many prompts, so their postings are cached.
	minCachedPostings = 50
	maxCachedTerms    = 500

	// maxPatchedEntries is the most changes that are applied to the cached postings. More empty them.
	maxPatchedEntries = 100
)

// postingsOf returns, for each term, the numbers of the entries that hold it, the newest first.
// The lists are shared, and must not be changed.
func (c *corpusCache) postingsOf(s *store.Store, terms []string) (map[string][]int, error) {
	c.Lock() // while the store is read too, or a list could miss a refresh
	defer c.Unlock()
	byTerm := make(map[string][]int, len(terms))
	var missing []string
	for _, term := range terms {
		if byTerm[term] = c.postings[term]; byTerm[term] == nil {
			missing = append(missing, term)
		}
	}
	if len(missing) == 0 {
		return byTerm, nil
	}
	lists, err := s.Postings(c.corpus, missing, maxPostings)
	if len(c.postings) >= maxCachedTerms {
		clear(c.postings)
	}
	for i, numbers := range lists {
		if byTerm[missing[i]] = numbers; len(numbers) >= minCachedPostings {
			c.postings[missing[i]] = numbers
		}
	}
	return byTerm, err
}

// patchPostings brings the cached postings up to date with some changed entries. The lock must be held.
func (c *corpusCache) patchPostings(s *store.Store, changed []int) error {
	if len(changed) == 0 || len(c.postings) == 0 {
		return nil
	}
	if len(changed) > maxPatchedEntries {
		clear(c.postings)
		return nil
	}
	texts, err := s.IndexedTexts(c.corpus, changed)
	if err != nil {
		clear(c.postings)
		return err
	}
	termsOf := map[int][]string{} // none for an entry that has left the corpus
	for _, text := range texts {
		termsOf[text.Number] = text.Terms
	}
	for _, number := range changed {
		for term, numbers := range c.postings {
			at, listed := slices.BinarySearchFunc(numbers, number, func(a, b int) int { return b - a })
			switch holds := slices.Contains(termsOf[number], term); {
			case holds && !listed:
				c.postings[term] = slices.Concat(numbers[:at], []int{number}, numbers[at:])[:min(len(numbers)+1, maxPostings)]
			case listed && !holds:
				delete(c.postings, term) // only the store knows which older entry takes its place
			}
		}
	}
	return nil
}
