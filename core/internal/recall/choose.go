package recall

import (
	"slices"

	"jiyi/core/memory"
)

// maxPerPrompt is how many memories one prompt may be given.
const maxPerPrompt = 3

// Prompt is what decides how much of a ranking a prompt is given.
type Prompt struct {
	Project    string            // the session's own; memories of any other are labelled
	Strictness int               // 0 to 100
	Budget     int               // tokens, for the whole block
	Known      map[string]bool   // ids of the memories that the context holds already
	HeldBack   map[string]string // by id, the later memory that contradicts one
}

// Choose returns the block for a prompt, and the ranking with a verdict and a
// cost on each candidate. What is given is a prefix of the active, unknown ones.
func Choose(ranking []memory.Candidate, p Prompt) (memory.Block, []memory.Candidate) {
	judged := slices.Clone(ranking)
	var wanted []item
	var places []int
	for n, c := range ranking {
		i := newItem(c, p.Project)
		judged[n] = i.candidate
		judged[n].Verdict = p.verdict(c)
		if judged[n].Verdict == memory.OverBudget && len(wanted) < maxPerPrompt {
			wanted, places = append(wanted, i), append(places, n)
		}
	}
	block := render(fit(wanted, itemBudget(p.Budget)))
	for n, given := range block.Memories {
		judged[places[n]] = given
	}
	return block, judged
}

// verdict says why a candidate would be left out: for want of room, if nothing else.
func (p Prompt) verdict(c memory.Candidate) memory.Verdict {
	threshold := float64(p.Strictness) / 100
	switch {
	case c.Relevance <= threshold || c.State != memory.Active:
		return memory.Irrelevant
	case p.HeldBack[c.ID] != "":
		return memory.HeldBack
	case c.Score <= threshold:
		return memory.TooOld
	case p.Known[c.ID]:
		return memory.Known
	}
	return memory.OverBudget
}
