package inject

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
)

// RankSuccessors gives the score of each held-back memory to the later one that
// is injected in its place, which may not name the subject itself. heldBack has
// the id of that later memory for each one that is held back.
func (in *Injector) RankSuccessors(ranking []memory.Candidate, heldBack map[string]string) ([]memory.Candidate, error) {
	for _, held := range slices.Clone(ranking) {
		id := lastSuccessor(held.ID, heldBack)
		if id == held.ID {
			continue
		}
		i := slices.IndexFunc(ranking, func(other memory.Candidate) bool { return other.ID == id })
		if i < 0 {
			successor, err := in.store.Memory(id)
			if err != nil {
				return nil, err
			}
			i, ranking = len(ranking), append(ranking, memory.Candidate{Memory: successor})
		}
		ranking[i].Relevance = max(ranking[i].Relevance, held.Relevance)
		ranking[i].Score = max(ranking[i].Score, held.Score)
	}
	slices.SortStableFunc(ranking, func(a, b memory.Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return ranking, nil
}

// lastSuccessor follows a chain of held-back memories to its end, or for a bounded
// number of steps if it is a cycle.
func lastSuccessor(id string, heldBack map[string]string) string {
	for step := 0; step < len(heldBack) && heldBack[id] != ""; step++ {
		id = heldBack[id]
	}
	return id
}
