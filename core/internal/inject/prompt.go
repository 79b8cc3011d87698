package inject

import (
	"context"
	"math"
	"slices"

	"jiyi/core/internal/index"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// forPrompt returns the block for a prompt, and the best candidates with the verdict on each.
func (in *Injector) forPrompt(ctx context.Context, r request) (memory.Trial, error) {
	if r.budget == 0 && r.lowLatency {
		return in.choose(r, nil, 0)
	}
	if other, asks := recall.FindRequest(r.Prompt, func(path string) string { return in.readableProjectAt(path, r.project) }); asks {
		return in.forOtherProject(ctx, r, other)
	}
	if question, asks := periodQuestionIn(r.Prompt, in.store.Now().Local()); asks {
		return in.forPeriod(ctx, r, question)
	}
	r.prefetch()
	s, err := in.scorePrompt(ctx, r)
	if err != nil {
		return memory.Trial{}, err
	}
	if err := in.addRoutineWishes(ctx, r, s); err != nil {
		return memory.Trial{}, err
	}
	if err := in.addConvention(ctx, r, s); err != nil {
		return memory.Trial{}, err
	}
	return in.choose(r, s.ranking(r, in.store.Now()), recall.MaxPerPrompt)
}

// A query is one part of a prompt that memories are matched with.
type query struct {
	text    string
	penalty float64 // for being one of several tries
	plain   bool    // it stands by itself, as a search does
}

// queriesOf takes a prompt apart. A short question is plain. So is a session's first prompt, which
// has no earlier context, unless it is a long plan. A follow-up is joined to the prompt before
// it, and is asked by itself only if it is plain.
func queriesOf(prompt string, h *history) []query {
	texts := recall.SplitQueries(prompt)
	topics := recall.Topics(prompt, texts)
	plain := recall.IsPlainQuestion(prompt) || h.prompt == "" && !recall.IsLong(prompt)
	var queries []query
	if joined := recall.WithTurnBefore(prompt, h.prompt); joined != "" {
		if queries = []query{{text: joined, plain: true}}; !plain {
			return queries
		}
	}
	for _, text := range texts {
		queries = append(queries, query{text, rank.Search.QueryPenalty(len(texts), false), plain})
	}
	for _, text := range topics {
		queries = append(queries, query{text, rank.Search.QueryPenalty(len(texts)+len(topics), false), plain || recall.IsPlainQuestion(text)})
	}
	return queries
}

// scorePrompt scores the memories that match a prompt, and adds it to the session's history.
// A memory gets the higher of two logits: that of a search, less a penalty that grows with
// the project and is steep unless the query is plain, and that of the fitted model.
func (in *Injector) scorePrompt(ctx context.Context, r request) (scores, error) {
	queries := queriesOf(r.Prompt, r.history)
	byQuery, err := in.matchQueries(ctx, r, queries)
	if err != nil {
		return nil, err
	}
	times, err := r.updateTimes()
	if err != nil {
		return nil, err
	}
	bestMatch, s := scores{}, scores{}
	for i, matches := range byQuery {
		for _, m := range matches {
			bestMatch.raise(m, m.Logit)
			penalty := rank.Search.TaskPenalty(len(times))
			if queries[i].plain {
				penalty = rank.Search.CrowdingPenalty(m.Memory, len(times))
			}
			s.raise(m, rank.Search.BehindTheBest(m.Logit, matches[0].Logit)-penalty)
		}
	}
	logits := map[string]float64{}
	for id, m := range bestMatch {
		logits[id] = m.logit
		s.raise(m.Match, in.fittedLogit(r, rank.Pair{Model: rank.Prompt, Memory: m.Memory, Match: m.logit}, times))
	}
	if !index.IsRoutine(r.Prompt) {
		r.history.addPrompt(r.Prompt, logits)
	}
	s.putLeadersFirst(byQuery)
	return s, nil
}

// maxEmbeddedBytes is how much the model reads of a prompt whose parts are queries too.
// Its time grows with the length, and on real sessions more of the text recalls no more.
const maxEmbeddedBytes = 400

// matchQueries returns each query's matches, the best first, with their penalties taken off.
// A query that names no subject has none, and progress matches only a question about past work.
func (in *Injector) matchQueries(ctx context.Context, r request, queries []query) ([][]index.Match, error) {
	var texts []string
	for _, q := range queries {
		texts = append(texts, q.text)
	}
	req := r.indexRequest(topK, texts...)
	if len(texts) > 1 {
		req.MaxEmbeddedBytes = maxEmbeddedBytes
	}
	byQuery, err := in.index.Matches(ctx, req)
	allowsProgress := recall.AsksAboutPastWork(r.Prompt)
	for i, matches := range byQuery {
		byQuery[i] = slices.DeleteFunc(matches, func(m index.Match) bool { return m.Routine || m.Kind == memory.Progress && !allowsProgress })
		for j := range byQuery[i] {
			byQuery[i][j].Logit -= queries[i].penalty
		}
	}
	return byQuery, err
}

// putLeadersFirst lowers the other memories to just under the best one of each query
// that has a good one, so that one topic of a paragraph does not take every place.
func (s scores) putLeadersFirst(byQuery [][]index.Match) {
	leaders, lowest := map[string]bool{}, math.Inf(1)
	for _, matches := range byQuery {
		if len(matches) > 0 && s[matches[0].ID].logit > 0 {
			leaders[matches[0].ID], lowest = true, min(lowest, s[matches[0].ID].logit)
		}
	}
	for id, m := range s {
		if len(leaders) > 1 && !leaders[id] && m.logit > 0 {
			s[id] = scored{m.Match, lowest * m.logit / (lowest + m.logit)} // under both, and in the same order
		}
	}
}
