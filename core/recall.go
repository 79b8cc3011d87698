package core

import (
	"context"

	"jiyi/core/internal/ledger"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// weighed is how many of the best candidates for a prompt get a verdict.
const weighed = 12

// Context returns what one prompt alone would be given, and logs nothing.
func (c *Core) Context(ctx context.Context, project, prompt string) (memory.Context, error) {
	p, err := c.Project(project)
	if err != nil {
		return memory.Context{}, err
	}
	given, _, err := c.weigh(ctx, p, prompt, c.tuning(p), ledger.Context{})
	return given, err
}

// weigh returns the block that a prompt is given, and the best candidates with
// the verdict on each.
func (c *Core) weigh(ctx context.Context, p memory.Project, prompt string, tuning memory.Tuning, window ledger.Context) (memory.Context, []memory.Candidate, error) {
	query := recall.Query{
		Projects: []string{p.ID, memory.Global}, Text: prompt, State: memory.Active,
		Limit: weighed, Tuning: tuning, Now: c.store.Now(),
	}
	if request, ok := recall.FindRequest(prompt, func(path string) string { return c.visitable(p, path) }); ok {
		query.Projects, query.Text = append(query.Projects, request.Project), request.Topic
	}
	ranking, err := c.index.Rank(ctx, query)
	if err != nil {
		return memory.Context{}, nil, err
	}
	known, instructions := map[string]bool{}, c.standingAt(p.ID, window.Folder)
	for _, candidate := range ranking {
		known[candidate.ID] = window.Holds(candidate.Memory) || instructions.States(candidate.Memory)
	}
	given, judged := recall.Choose(ranking, recall.Prompt{Project: p.ID, Strictness: tuning.Strictness, Budget: tuning.PromptTokens, Known: known})
	return given, judged, nil
}

// visitable returns the id of the other project at a path, unless it is sealed.
func (c *Core) visitable(from memory.Project, path string) string {
	other, err := c.projects.Find(c.home.Resolve(path))
	if err != nil || other.Sealed || other.ID == from.ID {
		return ""
	}
	return other.ID
}
