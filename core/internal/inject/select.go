package inject

import (
	"slices"
	"sort"
	"time"

	"jiyi/core/internal/index"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// topK is how many of the best candidates for an event get a verdict.
const topK = 12

// listed is the relevance of a memory that was asked for by its project or its date, and not scored.
const listed = 1

// scores holds the best logit that each candidate for one event has had.
type scores map[string]scored

type scored struct {
	index.Match
	logit float64
}

// raise gives a memory a logit, unless it has a higher one.
func (s scores) raise(m index.Match, logit float64) {
	if earlier, found := s[m.ID]; !found || logit > earlier.logit {
		s[m.ID] = scored{m, logit}
	}
}

// ranking returns the best candidates with the evidence for each, the best first.
func (s scores) ranking(r request, now time.Time) []memory.Candidate {
	var ranking []memory.Candidate
	isQuestion := recall.IsPlainQuestion(r.Prompt) || recall.AsksAboutPastWork(r.Prompt)
	for _, m := range s {
		if !isQuestion {
			m.logit -= rank.Search.ExcerptPenalty(m.Memory)
		}
		timeDecay := rank.Search.TimeDecay(m.Memory, r.tuning.HalfLifeDays, now)
		ranking = append(ranking, memory.Candidate{Memory: m.Memory, Evidence: rank.Search.Evidence(m.Features, m.logit, timeDecay)})
	}
	slices.SortFunc(ranking, index.BestFirst)
	ranking = ranking[:min(len(ranking), topK)]
	for i, c := range ranking {
		if !r.lowLatency {
			ranking[i].Matched = s[c.ID].Words()
		}
	}
	return ranking
}

// updateTimes are when a project's latest memories were updated, the latest first.
type updateTimes []time.Time

// after counts the memories that were updated after a time. It measures age by
// the work done since, so that a project which rests does not grow old.
func (times updateTimes) after(t time.Time) int {
	return sort.Search(len(times), func(i int) bool { return !times[i].After(t) })
}

// fittedLogit completes a pair with what the session and the project say of its memory, and scores it.
func (in *Injector) fittedLogit(r request, p rank.Pair, times updateTimes) float64 {
	p.Newer, p.NumDocs = times.after(p.Memory.Updated), len(times)
	p.Topic = r.history.topicLogit(p.Memory.ID)
	if in.onScore != nil {
		in.onScore(p)
	}
	return p.Logit()
}

// choose returns the block for a ranking, of at most limit memories.
func (in *Injector) choose(r request, ranking []memory.Candidate, limit int) (memory.Trial, error) {
	if len(ranking) == 0 {
		return recall.Choose(nil, recall.Choice{Budget: r.budget}), nil
	}
	heldBack, err := r.heldBack()
	if err != nil {
		return memory.Trial{}, err
	}
	if ranking, err = in.RankSuccessors(ranking, heldBack); err != nil {
		return memory.Trial{}, err
	}
	if ranking, err = in.withCurrentProgress(ranking); err != nil {
		return memory.Trial{}, err
	}
	choice := recall.Choice{Project: r.project.ID, Strictness: r.tuning.Strictness, Budget: r.budget, Limit: limit, GivenCut: map[string]bool{}}
	for _, id := range r.window.cut {
		choice.GivenCut[id] = true
	}
	if choice.Excluded, err = in.excluded(r, ranking, heldBack); err != nil {
		return memory.Trial{}, err
	}
	return recall.Choose(ranking, choice), nil
}
