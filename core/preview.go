package core

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// The previews run the same code as the hooks, and save and log nothing. They hold back
// what the instruction files say of the agent that the project is most used with.

// Briefing returns what a new session would be given.
func (c *Core) Briefing(ctx context.Context, project string) (memory.Block, error) {
	trial, err := c.Playbook(ctx, project)
	return trial.Given, err
}

// Playbook is Briefing with every memory that was considered for it.
func (c *Core) Playbook(ctx context.Context, project string) (memory.Trial, error) {
	c.finishReads(ctx, project)
	return c.preview(ctx, project, c.injector.Tuning, memory.InjectRequest{Trigger: memory.OnStartup})
}

// PreviewPrompt returns what one prompt alone would be given.
func (c *Core) PreviewPrompt(ctx context.Context, project, prompt string) (memory.Block, error) {
	trial, err := c.preview(ctx, project, c.injector.Tuning, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt})
	return trial.Given, err
}

// Try returns what the last of some requests would be given under a tuning, after the
// others in one new session. Of a request, it reads the trigger, the prompt and the calls.
func (c *Core) Try(ctx context.Context, project string, t memory.Tuning, requests ...memory.InjectRequest) (memory.Trial, error) {
	if err := validateTuning(t); err != nil {
		return memory.Trial{}, err
	}
	return c.preview(ctx, project, func(memory.Project) memory.Tuning { return t }, requests...)
}

// TryPrompt returns what a prompt would be given under a tuning.
func (c *Core) TryPrompt(ctx context.Context, project, prompt string, t memory.Tuning) (memory.Trial, error) {
	return c.Try(ctx, project, t, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt})
}

// TryBriefing returns what a new session would be given under a tuning.
func (c *Core) TryBriefing(project string, t memory.Tuning) (memory.Block, error) {
	trial, err := c.Try(context.Background(), project, t, memory.InjectRequest{Trigger: memory.OnStartup})
	return trial.Given, err
}

func (c *Core) preview(ctx context.Context, ref string, tuningOf func(memory.Project) memory.Tuning, requests ...memory.InjectRequest) (memory.Trial, error) {
	c.applyModelSetting()
	p, err := c.Project(ref)
	if err != nil {
		return memory.Trial{}, err
	}
	agent, err := c.store.MostUsedAgent(p.ID)
	if err != nil {
		return memory.Trial{}, err
	}
	requests = slices.Clone(requests)
	for i := range requests {
		requests[i].Agent = agent
		requests[i].Folder = cmp.Or(parseProjectRef(ref).folder, project.PresentFolder(p))
	}
	return c.injector.Preview(ctx, p, tuningOf(p), requests...)
}

// RecentPrompts returns the injections of a project's last real prompts, the latest first.
func (c *Core) RecentPrompts(project string) ([]memory.Injection, error) {
	const maxPrompts = 50
	return c.Injections(memory.InjectionFilter{Project: project, Trigger: memory.OnPrompt, Limit: maxPrompts})
}

// Replay returns what a project's recent prompts would be given under a tuning.
func (c *Core) Replay(ctx context.Context, project string, t memory.Tuning) ([]memory.Replay, error) {
	if err := validateTuning(t); err != nil {
		return nil, err
	}
	c.applyModelSetting()
	p, err := c.Project(project)
	if err != nil {
		return nil, err
	}
	prompts, err := c.RecentPrompts(project)
	if err != nil {
		return nil, err
	}
	return c.injector.Replay(ctx, p, prompts, t)
}
