package index

import (
	"math"
	"time"

	"jiyi/core/memory"
)

// This file holds every figure that was fitted. docs/recall.md says how.
//
// Evidence is added up as log odds that a memory is the one a question wants, so
// 0 is the default threshold.

// signs are what one memory and one question show of each other.
type signs struct {
	embedded   bool
	similarity float64 // on the model's scale, if embedded
	shared     float64 // weight of the keywords that the memory holds
	asked      float64 // weight of all the keywords
	substance  float64 // how much the question says, whatever the collection
	rivals     float64 // memories in the collection
}

// weigher returns odds for signs that differ only in what the memory shows.
func (s signs) weigher() func(signs) float64 {
	const (
		perSimilarity, perKeyword = 7.0, 3.75
		perRival, perSubstance    = 0.92, 2.2 // the more memories and the vaguer a question, the likelier a chance fit
		hybridBase, mostRivals    = -9.0, 2000
		perKeywordAlone, loneBase = 8.3, -5.65
	)
	asked := s.asked + 0.3
	base := hybridBase - perRival*math.Log(min(s.rivals, mostRivals)) + perSubstance*min(s.substance, 2)
	beside, alone := perKeyword/math.Pow(asked, 0.3), perKeywordAlone/math.Sqrt(asked)
	return func(s signs) float64 {
		if s.embedded {
			return base + perSimilarity*s.similarity + beside*s.shared
		}
		return loneBase + alone*s.shared
	}
}

func (s signs) odds() float64 { return s.weigher()(s) }

// frequency is BM25's worth of a term that a memory holds n times. Without a
// vector to vouch for the subject, repeats count for less than more terms do.
func (s signs) frequency(n, relativeLength float64) float64 {
	saturation := 0.5
	if s.embedded {
		saturation = 1.2
	}
	return n * (saturation + 1) / (n + saturation*(1+relativeLength)/2)
}

// rarity is 1 for a term that one memory holds, and nears 0 for one that all do.
// A small collection is padded, since it cannot show that a term is common.
func rarity(holders, size float64) float64 {
	const padding = 21
	return math.Log((size+padding)/(max(holders, 1)+0.5)) / math.Log((size+padding)/1.5)
}

// usualSimilarity is that of two memories of one project.
const usualSimilarity = 0.5

// centring is how much of the mean of n vectors is taken out of a question's.
func centring(n float64) float64 { return 0.5 * n / (n + 100) }

// handicap lowers the odds of all of a question's hits: by far if it names no
// subject, and a little if it is one of several tries.
func handicap(q *question, questions int) float64 {
	lower := 0.7 * math.Log(float64(questions))
	if q.routine {
		lower += 15
	}
	return lower
}

// oddsOf lowers a hit's odds if it is progress, whose short retelling of a fix
// would otherwise win over the memory that has the cause.
func (h hit) oddsOf(m memory.Memory) float64 {
	const retelling = 2
	if m.Kind == memory.Progress {
		return h.odds - retelling
	}
	return h.odds
}

// evidence explains a hit, given the best odds of any. A memory far behind the
// best is likely to share no more than its general subject.
func (h hit) evidence(m memory.Memory, best float64, halfLifeDays int, now time.Time) memory.Evidence {
	const perLead = 0.75
	odds := h.oddsOf(m)
	odds -= perLead * max(0, min(best-odds, best))
	e := memory.Evidence{Relevance: relevance(odds), Score: relevance(odds - ageing(m, halfLifeDays, now))}
	if byKeywords := h.signs; byKeywords.shared > 0 {
		byKeywords.embedded = false
		e.Keyword = relevance(byKeywords.odds())
	}
	if byMeaning := h.signs; byMeaning.embedded {
		byMeaning.shared = 0
		e.Meaning = relevance(byMeaning.odds())
	}
	return e
}

// relevance spreads odds over 0 to 1, gently enough for strictness to be of use all along.
func relevance(odds float64) float64 { return 1 / (1 + math.Exp(-odds/3)) }

// ageing is how much a memory's age lowers its odds.
func ageing(m memory.Memory, halfLifeDays int, now time.Time) float64 {
	const most = 1.5
	if halfLifeDays == 0 || m.Pinned || m.Kind == memory.Preference {
		return 0
	}
	days := max(0, math.Floor(now.Sub(m.Updated).Hours()/24))
	return most * (1 - math.Exp2(-days/float64(halfLifeDays)))
}
