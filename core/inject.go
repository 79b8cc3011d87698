package core

import (
	"cmp"
	"context"
	"time"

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
	if !req.Deadline.IsZero() {
		const replyTime = 50 * time.Millisecond
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, req.Deadline.Add(-replyTime))
		defer cancel()
	}
	switch req.Trigger {
	case memory.OnPrompt:
		return c.answerPrompt(ctx, p, req)
	case memory.OnTool, memory.OnSubagent:
		return c.recall(ctx, p, req)
	}
	return c.startSession(ctx, req)
}

// recall gives a running session its memories, and tells the user which.
func (c *Core) recall(ctx context.Context, p memory.Project, req memory.InjectRequest) (memory.Reply, error) {
	block, err := c.injector.Inject(ctx, p, req)
	reply := memory.Reply{Context: block.Text}
	if len(block.Memories) > 0 && !req.Trigger.StartsContext() && c.settings().Inject.AnnounceRecall {
		reply.Notices = []string{recallNotice(ctx, block)}
	}
	return reply, err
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
	return c.recall(ctx, p, req)
}

// startSession gives a session its briefing, and the user the notices that are due.
func (c *Core) startSession(ctx context.Context, req memory.InjectRequest) (memory.Reply, error) {
	c.applyModelSetting()
	due := make(chan []string, 1)
	c.workers.Go(func() { due <- c.notices(ctx, req) })
	c.finishReads(ctx, req.Folder)
	p, err := c.Project(req.Folder) // after the reads, which may have created it
	if err != nil {
		return memory.Reply{}, err
	}
	block, err := c.injector.Inject(ctx, p, req)
	if err != nil {
		return memory.Reply{}, err
	}
	notices := <-due
	if line := announcement(ctx, block); line != "" && c.settings().Inject.Announce {
		notices = append([]string{line}, notices...)
	}
	if block.PinnedLeftOut > 0 && c.injector.Tuning(p).StartTokens > 0 {
		notices = append(notices, pinnedNotice(ctx, block))
	}
	return memory.Reply{Context: block.Text, Notices: notices}, nil
}
