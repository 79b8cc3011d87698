package core

import (
	"context"

	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// Tidy merges a project's duplicates, retires what was replaced or is old
// progress, and proposes what is doubtful.
func (c *Core) Tidy(ctx context.Context, project string) (memory.TidyRun, error) {
	p, err := c.Project(project)
	if err != nil {
		return memory.TidyRun{}, err
	}
	c.finishReads(ctx, project)
	return c.tidier.Tidy(ctx, p, memory.OnRequest)
}

// TidyLog returns the latest runs of tidying in a project, or in all for "".
func (c *Core) TidyLog(project string) ([]memory.TidyRun, error) {
	const shown = 20
	f, err := c.resolve(memory.Filter{Project: project})
	if err != nil {
		return nil, err
	}
	return tidy.Log(c.store, f.Project, shown)
}

// UndoTidy undoes a run, and returns it with the changes that could be undone.
func (c *Core) UndoTidy(run string) (memory.TidyRun, error) {
	return tidy.Undo(c.store, run)
}

// Proposals returns what tidying has left to the user in a project, or in all for "".
func (c *Core) Proposals(project string) ([]memory.Proposal, error) {
	f, err := c.resolve(memory.Filter{Project: project})
	if err != nil {
		return nil, err
	}
	return tidy.Proposals(c.store, f.Project)
}

// AnswerProposal answers a proposal. What that changes is logged as a run of its own.
func (c *Core) AnswerProposal(proposal string, choice memory.Choice) (memory.TidyRun, error) {
	return tidy.AnswerProposal(c.store, proposal, choice)
}
