package core

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/internal/index"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// Search returns the memories that fit a query, the best first. Strictness marks
// them, through their verdicts, but cuts none. A project's search takes in the
// global memories, and without a project it covers them all.
func (c *Core) Search(ctx context.Context, q memory.Query) ([]memory.Candidate, error) {
	c.applyModelSetting()
	query, tuning, err := c.indexQuery(q)
	if err != nil {
		return nil, err
	}
	ranking, err := c.index.Rank(ctx, query, tuning.HalfLifeDays)
	if err != nil {
		return nil, err
	}
	heldBack, err := c.store.HeldBack()
	if err != nil {
		return nil, err
	}
	if ranking, err = c.injector.RankSuccessors(ranking, heldBack); err != nil {
		return nil, err
	}
	if ranking, err = c.narrow(ranking, q.Filter); err != nil { // a successor may not match it
		return nil, err
	}
	choice := recall.Choice{Strictness: tuning.Strictness, Budget: tuning.PromptTokens, Excluded: map[string]memory.Verdict{}}
	for id := range heldBack {
		choice.Excluded[id] = memory.HeldBack
	}
	judged := recall.Choose(ranking, choice).Candidates
	for i, candidate := range judged {
		if candidate.Verdict == memory.OverLimit { // a search has no such limit
			judged[i].Verdict = memory.OverBudget
		}
	}
	return pageOf(judged, q.Filter), nil
}

// SearchSources is Search among the exchanges. Of the filter, the project, the dates and the page apply.
func (c *Core) SearchSources(ctx context.Context, q memory.Query) ([]memory.Exchange, error) {
	query, _, err := c.indexQuery(q)
	if err != nil {
		return nil, err
	}
	said := &query.Filter.Said
	said.From, said.To = cmp.Or(said.From, q.Since), cmp.Or(said.To, q.Before)
	found, err := c.index.RankExchanges(ctx, query)
	return pageOf(found, q.Filter), err
}

// indexQuery returns what the index can do of a search, and the tuning that holds for it.
func (c *Core) indexQuery(q memory.Query) (query index.Request, tuning memory.Tuning, err error) {
	if len(q.Text) > memory.MaxQueryBytes {
		return query, tuning, memory.Errorf(memory.Invalid, "A query holds at most 1 MB.")
	}
	if err := q.Validate(); err != nil {
		return query, tuning, err
	}
	scope, err := c.scope(q.Project)
	if err != nil {
		return query, tuning, err
	}
	if tuning = c.DefaultTuning(); q.Project != "" {
		tuning = c.injector.Tuning(scope[0])
	}
	query = index.Request{Texts: recall.SplitQueries(q.Text), Typing: true, Filter: q.Filter, Limit: q.Offset + limitOf(q.Filter)}
	for _, p := range scope {
		query.Projects = append(query.Projects, p.ID)
	}
	return query, tuning, nil
}

// scope returns the projects that a search in one, or in all for "", covers.
func (c *Core) scope(project string) ([]memory.Project, error) {
	global := memory.Project{ID: memory.Global}
	switch project {
	case memory.Global:
		return []memory.Project{global}, nil
	case "":
		all, err := c.store.Projects()
		return append(all, global), err
	}
	p, err := c.Project(project)
	return []memory.Project{p, global}, err
}

func (c *Core) narrow(ranking []memory.Candidate, f memory.Filter) ([]memory.Candidate, error) {
	f.Project, f.State = "", "" // a search has a scope of its own
	var ids []string
	for _, candidate := range ranking {
		ids = append(ids, candidate.ID)
	}
	ids, err := c.store.MatchingIDs(f, ids)
	return slices.DeleteFunc(ranking, func(m memory.Candidate) bool { return !slices.Contains(ids, m.ID) }), err
}

func limitOf(f memory.Filter) int {
	const defaultLimit, maxLimit = 10, 1000
	return min(cmp.Or(f.Limit, defaultLimit), maxLimit)
}

// pageOf returns a filter's page of results, never nil.
func pageOf[Result memory.Candidate | memory.Exchange](results []Result, f memory.Filter) []Result {
	results = results[min(f.Offset, len(results)):]
	return append([]Result{}, results[:min(limitOf(f), len(results))]...)
}
