package recall

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
)

// MaxPerPrompt is how many memories one prompt may be given.
const MaxPerPrompt = 3

// Choice is what decides how much of a ranking a prompt or a tool call is given.
type Choice struct {
	Project    string // the session's own; memories of any other are labelled
	Strictness int    // 0 to 100
	Budget     int    // tokens, for the whole block
	Limit      int    // of memories; 0 is MaxPerPrompt

	// Excluded says, by id, why a memory is not given however well it fits: Known, HeldBack or MarkedDown.
	Excluded map[string]memory.Verdict

	// GivenCut has the ids of the memories that the context holds a part of.
	// They are given again only if they now fit whole.
	GivenCut map[string]bool
}

// Choose returns the block for a ranking, and the ranking with a verdict and a
// cost on each candidate. Eligible memories are given in rank order until the room runs out.
func Choose(ranking []memory.Candidate, c Choice) memory.Trial {
	judged := slices.Clone(ranking)
	var wanted []item
	for n, candidate := range ranking {
		i := newItem(candidate, c.Project)
		judged[n] = i.candidate
		switch judged[n].Verdict = c.verdict(candidate); {
		case judged[n].Verdict != memory.OverBudget:
		case c.GivenCut[candidate.ID] && i.cost > itemBudget(c.Budget):
			judged[n].Verdict = memory.Known
		case len(wanted) == cmp.Or(c.Limit, MaxPerPrompt):
			judged[n].Verdict = memory.OverLimit
		default:
			wanted = append(wanted, i)
		}
	}
	fitted := slices.DeleteFunc(fit(wanted, itemBudget(c.Budget)), func(i item) bool { return i.candidate.Cut && c.GivenCut[i.candidate.ID] })
	return trialOf(render(fitted), judged, c.Budget)
}

// trialOf returns a block with the candidates for it, of which it marks the given ones.
func trialOf(block memory.Block, candidates []memory.Candidate, budget int) memory.Trial {
	for _, given := range block.Memories {
		candidates[slices.IndexFunc(candidates, func(c memory.Candidate) bool { return c.ID == given.ID })] = given
	}
	return memory.Trial{Given: block, Candidates: candidates, Budget: budget}
}

// verdict says why a candidate is not eligible. For an eligible one it returns OverBudget,
// which Choose changes to Given if there is room.
func (c Choice) verdict(candidate memory.Candidate) memory.Verdict {
	threshold, excluded := float64(c.Strictness)/100, c.Excluded[candidate.ID]
	switch {
	case candidate.Relevance <= threshold || candidate.State != memory.Active:
		return memory.Irrelevant
	case excluded != "" && excluded != memory.Known:
		return excluded
	case candidate.Score <= threshold:
		return memory.TooOld
	}
	return cmp.Or(excluded, memory.OverBudget)
}
