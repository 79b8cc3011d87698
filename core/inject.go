package core

import (
	"cmp"
	"context"

	"jiyi/core/internal/ledger"
	"jiyi/core/memory"
)

// Inject returns what a live session is given at one moment, and logs it.
func (c *Core) Inject(ctx context.Context, at memory.Moment) (memory.Reply, error) {
	if !at.Attended && !c.settings().Capture.Unattended {
		return memory.Reply{}, nil
	}
	if at.Folder == "" {
		known, _ := c.store.Session(at.Session) // a new session has only its cwd
		at.Folder = cmp.Or(known.Folder, at.Cwd)
	}
	window, err := c.ledger.Context(at.Session)
	if err != nil {
		return memory.Reply{}, err
	}
	window.Folder = at.Folder
	if at.Trigger == memory.OnPrompt {
		return c.answerPrompt(ctx, at, window)
	}
	at.Trigger = cmp.Or(at.Trigger, memory.OnStartup)
	return c.startSession(ctx, at, window)
}

func (c *Core) answerPrompt(ctx context.Context, at memory.Moment, window ledger.Context) (memory.Reply, error) {
	p, err := c.Project(at.Folder)
	if err != nil {
		return memory.Reply{}, err
	}
	if !p.CaptureOff {
		c.prompts.add(at)
	}
	if isQuickNote(at, p) {
		c.ledger.Add(c.logEntry(at, p, memory.Context{}))
		return c.takeQuickNote(ctx, at)
	}
	tuning := c.tuning(p)
	tuning.PromptTokens = c.withinCap(tuning.PromptTokens, window)
	given, _, err := c.weigh(ctx, weighing{project: p, prompt: at.Prompt, tuning: tuning, window: window, live: true})
	if err != nil {
		return memory.Reply{}, err
	}
	c.ledger.Add(c.logEntry(at, p, given))
	return memory.Reply{Context: given.Text}, nil
}

// withinCap lowers a budget to what is left of the session's.
func (c *Core) withinCap(budget int, window ledger.Context) int {
	return max(0, min(budget, c.settings().Inject.SessionTokens-window.Tokens))
}

func (c *Core) logEntry(at memory.Moment, p memory.Project, given memory.Context) memory.Injection {
	entry := memory.Injection{Project: p.ID, Session: at.Session, Trigger: at.Trigger, Tokens: given.Tokens, Created: at.Time}
	if p.ID == unsaved {
		entry.Project = at.Folder
	}
	if c.settings().Capture.Auto && !p.CaptureOff {
		entry.Prompt = at.Prompt
	}
	entry.Items = make([]memory.Injected, len(given.Memories))
	for i, m := range given.Memories {
		entry.Items[i] = memory.Injected{Memory: m.ID, Evidence: m.Evidence}
	}
	return entry
}
