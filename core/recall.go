package core

import (
	"context"

	"jiyi/core/internal/index"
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
	given, _, err := c.weigh(ctx, weighing{project: p, prompt: prompt, tuning: c.tuning(p)})
	return given, err
}

// A weighing is a prompt in its circumstances.
type weighing struct {
	project memory.Project
	prompt  string
	tuning  memory.Tuning
	window  ledger.Context
	live    bool // a session is waiting
}

// weigh returns the block that a prompt is given, and the best candidates with
// the verdict on each.
func (c *Core) weigh(ctx context.Context, w weighing) (memory.Context, []memory.Candidate, error) {
	ranking, err := c.rank(ctx, w)
	if err != nil {
		return memory.Context{}, nil, err
	}
	heldBack, err := c.store.HeldBack()
	if err != nil {
		return memory.Context{}, nil, err
	}
	if ranking, err = c.rankSuccessors(ranking, heldBack); err != nil {
		return memory.Context{}, nil, err
	}
	known, instructions := map[string]bool{}, c.standingAt(w.project.ID, w.window.Folder)
	for _, candidate := range ranking {
		known[candidate.ID] = w.window.Holds(candidate.Memory) || instructions.States(candidate.Memory)
	}
	given, judged := recall.Choose(ranking, recall.Prompt{
		Project: w.project.ID, Strictness: w.tuning.Strictness, Budget: w.tuning.PromptTokens, Known: known, HeldBack: heldBack,
	})
	return given, judged, nil
}

func (c *Core) rank(ctx context.Context, w weighing) ([]memory.Candidate, error) {
	projects, text := []string{w.project.ID, memory.Global}, w.prompt
	if request, ok := recall.FindRequest(text, func(path string) string { return c.visitable(w.project, path) }); ok {
		if index.IsRoutine(request.Topic) {
			return c.latestOf(request.Project)
		}
		projects, text = append(projects, request.Project), request.Topic
	}
	return c.index.Rank(ctx, index.Query{
		Projects: projects, Texts: recall.Questions(text), State: memory.Active,
		Limit: weighed, HalfLifeDays: w.tuning.HalfLifeDays, Hurried: w.live,
	})
}

// latestOf answers a request for a project's memories that names no subject.
func (c *Core) latestOf(project string) ([]memory.Candidate, error) {
	memories, err := c.store.Memories(memory.Filter{Project: project, State: memory.Active, Limit: weighed})
	ranking := make([]memory.Candidate, len(memories))
	for i, m := range memories {
		ranking[i] = memory.Candidate{Memory: m, Evidence: memory.Evidence{Relevance: 1, Score: 1}}
	}
	return ranking, err
}

// visitable returns the id of the other project at a path, unless it is sealed.
func (c *Core) visitable(from memory.Project, path string) string {
	other, err := c.projects.Find(c.home.Resolve(path))
	if err != nil || other.Sealed || other.ID == from.ID {
		return ""
	}
	return other.ID
}
