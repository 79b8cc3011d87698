package core

import (
	"cmp"
	"context"

	"jiyi/core/memory"
)

// Inject returns what a live session is given at a trigger, and logs it.
func (c *Core) Inject(ctx context.Context, req memory.InjectRequest) (memory.Reply, error) {
	if !req.Attended && !c.settings().Capture.Unattended {
		return memory.Reply{}, nil
	}
	if req.Folder == "" {
		known, _ := c.store.Session(req.Session) // a new session has only its cwd
		req.Folder = cmp.Or(known.Folder, req.Cwd)
	}
	req.Trigger = cmp.Or(req.Trigger, memory.OnStartup)
	p, err := c.Project(req.Folder)
	if err != nil {
		return memory.Reply{}, err
	}
	if req.Trigger == memory.OnPrompt {
		return c.answerPrompt(ctx, p, req)
	}
	return c.startSession(ctx, req)
}

// answerPrompt saves a prompt that is a quick note, and gives any other its memories.
func (c *Core) answerPrompt(ctx context.Context, p memory.Project, req memory.InjectRequest) (memory.Reply, error) {
	if !p.CaptureOff {
		c.prompts.add(req)
	}
	if isQuickNote(req, p) {
		c.injector.LogEmpty(p, req)
		return c.takeQuickNote(ctx, req)
	}
	block, err := c.injector.Inject(ctx, p, req)
	return memory.Reply{Context: block.Text}, err
}

// startSession gives a session its briefing, and the user the notices that are due.
func (c *Core) startSession(ctx context.Context, req memory.InjectRequest) (memory.Reply, error) {
	c.applyModelSetting()
	notices := c.notices(ctx, req)
	c.finishReads(ctx, req.Folder)
	p, err := c.Project(req.Folder) // after the reads, which may have created it
	if err != nil {
		return memory.Reply{}, err
	}
	block, err := c.injector.Inject(ctx, p, req)
	if err != nil {
		return memory.Reply{}, err
	}
	if line := announcement(ctx, block); line != "" && c.settings().Inject.Announce {
		notices = append([]string{line}, notices...)
	}
	return memory.Reply{Context: block.Text, Notices: notices}, nil
}
