package core

import (
	"context"

	"jiyi/core/memory"
)

// The methods in this file were released and then renamed. They stay so that
// programs written against that release still compile.

// Visit is the former name of ReadableProject.
//
// Deprecated: Use [Core.ReadableProject].
func (c *Core) Visit(from, named string) (memory.Project, error) {
	return c.ReadableProject(from, named)
}

// Consult is the former name of AgentMemory.
//
// Deprecated: Use [Core.AgentMemory].
func (c *Core) Consult(from, named, id string) (memory.Detail, error) {
	return c.AgentMemory(from, named, id)
}

// Reinstate is the former name of UndoCuration.
//
// Deprecated: Use [Core.UndoCuration].
func (c *Core) Reinstate(was []memory.CurationState) error {
	return c.UndoCuration(was)
}

// ImportAdvance is the former name of ImportProgress.
//
// Deprecated: Use [Core.ImportProgress].
func (c *Core) ImportAdvance(ticket string) memory.ImportProgress {
	return c.ImportProgress(ticket)
}

// Strays is the former name of Orphans.
//
// Deprecated: Use [Core.Orphans].
func (c *Core) Strays(ctx context.Context) (memory.Orphans, error) {
	return c.Orphans(ctx)
}

// KeepArrivals is the former name of KeepUnreviewed.
//
// Deprecated: Use [Core.KeepUnreviewed].
func (c *Core) KeepArrivals(project string) ([]memory.CurationState, error) {
	return c.KeepUnreviewed(project)
}

// Disagreements is the former name of SyncConflicts.
//
// Deprecated: Use [Core.SyncConflicts].
func (c *Core) Disagreements(project string) ([]memory.SyncConflict, error) {
	return c.SyncConflicts(project)
}

// Settle is the former name of ResolveConflict.
//
// Deprecated: Use [Core.ResolveConflict].
func (c *Core) Settle(setAside, winner string) error {
	return c.ResolveConflict(setAside, winner)
}

// Decide is the former name of AnswerProposal.
//
// Deprecated: Use [Core.AnswerProposal].
func (c *Core) Decide(proposal string, choice memory.Choice) (memory.TidyRun, error) {
	return c.AnswerProposal(proposal, choice)
}

// Context is the former name of PreviewPrompt.
//
// Deprecated: Use [Core.PreviewPrompt].
func (c *Core) Context(ctx context.Context, project, prompt string) (memory.Block, error) {
	return c.PreviewPrompt(ctx, project, prompt)
}
