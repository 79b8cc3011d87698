package core

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"jiyi/core/internal/ledger"
	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// DefaultTuning returns what holds in a project without overrides.
func (c *Core) DefaultTuning() memory.Tuning { return c.settings().Tuning() }

// Tune saves the tuning of one project or, for "", the defaults. A project
// overrides only what differs from the defaults, and follows them in the rest.
func (c *Core) Tune(project string, t memory.Tuning) error {
	if project == "" {
		return c.Configure(map[string]string{
			"recall.strictness":     strconv.Itoa(t.Strictness),
			"recall.half_life_days": strconv.Itoa(t.HalfLifeDays),
			"inject.start_tokens":   strconv.Itoa(t.StartTokens),
			"inject.prompt_tokens":  strconv.Itoa(t.PromptTokens),
		})
	}
	unlessUsual := func(value, usual int) *int {
		if value == usual {
			return nil
		}
		return &value
	}
	usual := c.DefaultTuning()
	_, err := c.UpdateProject(project, memory.ProjectUpdate{Overrides: &memory.Overrides{
		Strictness:   unlessUsual(t.Strictness, usual.Strictness),
		HalfLifeDays: unlessUsual(t.HalfLifeDays, usual.HalfLifeDays),
		StartTokens:  unlessUsual(t.StartTokens, usual.StartTokens),
		PromptTokens: unlessUsual(t.PromptTokens, usual.PromptTokens),
	}})
	return err
}

// TryPrompt returns what a prompt would be given under a tuning. Like the other
// trials, it runs what the hook runs, and saves and logs nothing.
func (c *Core) TryPrompt(ctx context.Context, project, prompt string, t memory.Tuning) (trial memory.Trial, err error) {
	p, err := c.triable(project, t)
	if err != nil {
		return trial, err
	}
	trial.Given, trial.Candidates, err = c.weigh(ctx, weighing{project: p, prompt: prompt, tuning: t})
	return trial, err
}

// TryBriefing returns what a new session would be given under a tuning.
func (c *Core) TryBriefing(name string, t memory.Tuning) (memory.Context, error) {
	p, err := c.triable(name, t)
	if err != nil {
		return memory.Context{}, err
	}
	session := memory.Session{Project: p.ID}
	if len(p.Folders) > 0 {
		session.Folder, session.Branch = p.Folders[0], project.Branch(p.Folders[0])
	}
	return c.brief(session, memory.OnStartup, t.StartTokens, ledger.Context{})
}

// RecentPrompts returns the injections of a project's last real prompts, the latest first.
func (c *Core) RecentPrompts(project string) ([]memory.Injection, error) {
	const replayed = 50
	return c.Injections(memory.InjectionFilter{Project: project, Trigger: memory.OnPrompt, Limit: replayed})
}

// Replay returns what a project's recent prompts would be given under a tuning,
// from today's memories. As when it ran, a session is not given what it was
// briefed on, what an earlier prompt brought it, or its own memories.
func (c *Core) Replay(ctx context.Context, project string, t memory.Tuning) ([]memory.Replay, error) {
	p, err := c.triable(project, t)
	if err != nil {
		return nil, err
	}
	prompts, err := c.RecentPrompts(p.ID)
	if err != nil {
		return nil, err
	}
	replays := make([]memory.Replay, len(prompts))
	windows := map[string]ledger.Context{}
	for i, then := range slices.Backward(prompts) {
		window, met := windows[then.Session]
		if !met {
			if window, err = c.windowAtStart(then.Session); err != nil {
				return nil, err
			}
		}
		capped := t
		capped.PromptTokens = c.withinCap(t.PromptTokens, window)
		now, _, err := c.weigh(ctx, weighing{project: p, prompt: then.Prompt, tuning: capped, window: window})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		window.Tokens += now.Tokens
		for _, m := range now.Memories {
			window.Memories = append(window.Memories, m.ID)
		}
		windows[then.Session], replays[i] = window, memory.Replay{Then: then, Now: now}
	}
	return replays, nil
}

// windowAtStart returns what a session's context held after its first briefing.
func (c *Core) windowAtStart(session string) (ledger.Context, error) {
	window := ledger.Context{Session: session}
	given, err := c.store.ContextInjections(session)
	if len(given) > 0 && given[0].Trigger != memory.OnPrompt {
		window.Memories, window.Tokens = append(idsIn(given[0]), given[0].Inherited...), given[0].Tokens
	}
	return window, err
}

func (c *Core) triable(project string, t memory.Tuning) (memory.Project, error) {
	if err := validateTuning(t); err != nil {
		return memory.Project{}, err
	}
	return c.Project(project)
}
