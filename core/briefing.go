package core

import (
	"context"
	"path/filepath"
	"slices"

	"jiyi/core/internal/ledger"
	"jiyi/core/internal/project"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// Briefing returns what a new session would be given, and logs nothing.
func (c *Core) Briefing(ctx context.Context, name string) (memory.Context, error) {
	c.finishReads(ctx, name)
	p, err := c.Project(name)
	if err != nil {
		return memory.Context{}, err
	}
	session := memory.Session{Project: p.ID}
	if filepath.IsAbs(name) {
		session.Folder, session.Branch = name, project.Branch(name)
	}
	return c.brief(session, memory.OnStartup, c.tuning(p).StartTokens, ledger.Context{})
}

func (c *Core) brief(session memory.Session, trigger memory.Trigger, budget int, window ledger.Context) (memory.Context, error) {
	memories, err := c.briefable(session)
	if err != nil {
		return memory.Context{}, err
	}
	b := recall.Briefing{
		Session: session, Trigger: trigger, Memories: memories, Budget: budget, Now: c.store.Now(),
		Sessions: map[string]memory.Session{}, Known: map[string]bool{},
	}
	instructions := c.standingAt(session.Project, session.Folder)
	for _, m := range memories {
		b.Known[m.ID] = window.Holds(m) || instructions.States(m)
		if m.Kind != memory.Progress {
			continue
		}
		if from, err := c.store.Session(m.Session); err == nil {
			b.Sessions[from.ID] = from
		}
	}
	return b.Compose(), nil
}

// briefable returns the latest few of each sort of memory that a briefing draws on,
// without those that are held back.
func (c *Core) briefable(session memory.Session) ([]memory.Memory, error) {
	const few = 30
	var memories []memory.Memory
	sorts := []memory.Filter{{Pinned: true}, {Origin: memory.ByUser}}
	for _, kind := range memory.Kinds() {
		sorts = append(sorts, memory.Filter{Kind: kind})
	}
	if session.ID != "" {
		sorts = append(sorts, memory.Filter{Kind: memory.Progress, Session: session.ID})
	}
	for _, project := range []string{session.Project, memory.Global} {
		for _, f := range sorts {
			f.Project, f.State, f.Limit = project, memory.Active, few
			found, err := c.store.Memories(f)
			if err != nil {
				return nil, err
			}
			memories = append(memories, found...)
		}
	}
	heldBack, err := c.store.HeldBack()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(memories, func(m memory.Memory) bool { return heldBack[m.ID] != "" }), nil
}
