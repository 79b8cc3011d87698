package rank

import (
	"math"
	"time"

	"jiyi/core/internal/logistic"
	"jiyi/core/memory"
)

// Scorer computes the logits of many memories for one query.
type Scorer struct {
	bias, similarity, bm25   float64
	keywordBias, keywordBM25 float64
}

// Scorer folds into the weights the features that depend only on the query and
// the collection: TotalIDF, QueryWeight and NumDocs.
func (w Weights) Scorer(f Features) Scorer {
	const idfPadding, maxQueryWeight = 0.3, 2
	totalIDF := f.TotalIDF + idfPadding
	return Scorer{
		bias:        w.Bias + w.LogNumDocs*math.Log(min(f.NumDocs, w.MaxNumDocs)) + w.QueryWeight*min(f.QueryWeight, maxQueryWeight),
		similarity:  w.Similarity,
		bm25:        w.BM25 / math.Pow(totalIDF, 0.3),
		keywordBias: w.KeywordBias,
		keywordBM25: w.KeywordBM25 / math.Sqrt(totalIDF),
	}
}

// Logit returns the log odds that the memory is the one that the query asks for.
func (s Scorer) Logit(f Features) float64 {
	if f.Embedded {
		return s.bias + s.similarity*f.Similarity + s.bm25*f.BM25
	}
	return s.keywordBias + s.keywordBM25*f.BM25
}

// Logit is Scorer.Logit for a single pair.
func (w Weights) Logit(f Features) float64 { return w.Scorer(f).Logit(f) }

// QueryPenalty is subtracted from the logits of one of a text's numQueries queries.
func (w Weights) QueryPenalty(numQueries int, isRoutine bool) float64 {
	penalty := w.LogNumQueries * math.Log(float64(numQueries))
	if isRoutine {
		penalty += w.Routine
	}
	return penalty
}

// KindPenalty is subtracted from the logit of a memory of a kind.
func (w Weights) KindPenalty(kind memory.Kind) float64 {
	if kind == memory.Progress {
		return w.Progress
	}
	return 0
}

// ExcerptPenalty is subtracted from the logit of a memory for any event but a plain question.
func (w Weights) ExcerptPenalty(m memory.Memory) float64 {
	const minBytes = 300
	if m.Origin == memory.ByRules && m.Kind == memory.Decision && len(m.Body) >= minBytes && !m.Protected() {
		return w.Excerpt
	}
	return 0
}

// CrowdingPenalty is subtracted from the logit of a memory that a prompt did not search for.
// A note that a person wrote or imported has none, since such notes are what Search was fitted on.
func (w Weights) CrowdingPenalty(m memory.Memory, numDocs int) float64 {
	crowd := w.crowd(numDocs)
	switch {
	case m.Origin == memory.ByRules:
		return w.RulesCrowding * crowd
	case m.Origin == memory.ByUser || m.Kind == memory.Note:
		return 0
	}
	return w.Crowding * crowd
}

// TaskPenalty is CrowdingPenalty for a task in the middle of work, which shares words with many memories by chance.
func (w Weights) TaskPenalty(numDocs int) float64 { return w.TaskCrowding * w.crowd(numDocs) }

func (w Weights) crowd(numDocs int) float64 {
	return math.Log(max(float64(numDocs)/w.UncrowdedDocs, 1))
}

// FileLogit returns the logit of a memory about a file that is read, given its best logit with
// the session's prompts. The file says less, the more memories it and the project have.
func (w Weights) FileLogit(topic float64, sharingFile, numDocs int) float64 {
	return topic + w.AboutFile - w.Crowding*math.Log(float64(sharingFile)) - w.TaskPenalty(numDocs)
}

// TimeDecay is subtracted from a memory's logit for its age. Pinned memories and
// preferences do not age.
func (w Weights) TimeDecay(m memory.Memory, halfLifeDays int, now time.Time) float64 {
	if halfLifeDays == 0 || m.Pinned || m.Kind == memory.Preference {
		return 0
	}
	days := max(0, math.Floor(now.Sub(m.Updated).Hours()/24))
	return w.MaxTimeDecay * (1 - math.Exp2(-days/float64(halfLifeDays)))
}

// BehindTheBest lowers a logit by its distance from the best logit of any memory for the same text.
func (w Weights) BehindTheBest(logit, bestLogit float64) float64 {
	return logit - w.BehindBest*max(0, min(bestLogit-logit, bestLogit))
}

// Evidence returns the figures that users see for a memory, given its final logit and its time decay.
func (w Weights) Evidence(f Features, logit, timeDecay float64) memory.Evidence {
	e := memory.Evidence{Relevance: Relevance(logit), Score: Relevance(logit - timeDecay)}
	if keywordsOnly := f; f.BM25 > 0 {
		keywordsOnly.Embedded = false
		e.Keyword = Relevance(w.Logit(keywordsOnly))
	}
	if vectorsOnly := f; f.Embedded {
		vectorsOnly.BM25 = 0
		e.Meaning = Relevance(w.Logit(vectorsOnly))
	}
	return e
}

// Relevance maps a logit to the range 0 to 1, which strictness is a threshold on.
// The curve is flatter than a probability's, so that every strictness is of use.
func Relevance(logit float64) float64 {
	const temperature = 3
	return logistic.Sigmoid(logit / temperature)
}
