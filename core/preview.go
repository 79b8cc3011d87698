package core

import (
	"context"

	"jiyi/core/memory"
)

// The previews run the same code as the hooks, and save and log nothing.

// Briefing returns what a new session would be given.
func (c *Core) Briefing(ctx context.Context, project string) (memory.Block, error) {
	c.finishReads(ctx, project)
	p, err := c.Project(project)
	if err != nil {
		return memory.Block{}, err
	}
	req := memory.InjectRequest{Trigger: memory.OnStartup, Folder: parseProjectRef(project).folder}
	trial, err := c.injector.Preview(ctx, p, req, c.injector.Tuning(p))
	return trial.Given, err
}

// PreviewPrompt returns what one prompt alone would be given.
func (c *Core) PreviewPrompt(ctx context.Context, project, prompt string) (memory.Block, error) {
	c.applyModelSetting()
	p, err := c.Project(project)
	if err != nil {
		return memory.Block{}, err
	}
	trial, err := c.injector.Preview(ctx, p, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt}, c.injector.Tuning(p))
	return trial.Given, err
}

// TryPrompt returns what a prompt would be given under a tuning.
func (c *Core) TryPrompt(ctx context.Context, project, prompt string, t memory.Tuning) (memory.Trial, error) {
	p, err := c.projectToTry(project, t)
	if err != nil {
		return memory.Trial{}, err
	}
	return c.injector.Preview(ctx, p, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt}, t)
}

// TryBriefing returns what a new session would be given under a tuning.
func (c *Core) TryBriefing(project string, t memory.Tuning) (memory.Block, error) {
	p, err := c.projectToTry(project, t)
	if err != nil {
		return memory.Block{}, err
	}
	req := memory.InjectRequest{Trigger: memory.OnStartup}
	if len(p.Folders) > 0 {
		req.Folder = p.Folders[0]
	}
	trial, err := c.injector.Preview(context.Background(), p, req, t)
	return trial.Given, err
}

// RecentPrompts returns the injections of a project's last real prompts, the latest first.
func (c *Core) RecentPrompts(project string) ([]memory.Injection, error) {
	const maxPrompts = 50
	return c.Injections(memory.InjectionFilter{Project: project, Trigger: memory.OnPrompt, Limit: maxPrompts})
}

// Replay returns what a project's recent prompts would be given under a tuning.
func (c *Core) Replay(ctx context.Context, project string, t memory.Tuning) ([]memory.Replay, error) {
	p, err := c.projectToTry(project, t)
	if err != nil {
		return nil, err
	}
	prompts, err := c.RecentPrompts(project)
	if err != nil {
		return nil, err
	}
	return c.injector.Replay(ctx, p, prompts, t)
}

// projectToTry returns a project, if the tuning to try on it is valid.
func (c *Core) projectToTry(project string, t memory.Tuning) (memory.Project, error) {
	if err := validateTuning(t); err != nil {
		return memory.Project{}, err
	}
	return c.Project(project)
}
