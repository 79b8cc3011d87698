package core

import (
	"cmp"
	"context"
	"strings"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// Remember stores a memory that the agent wrote in the project that m.Project
// names, or returns the one that says so already. It waits in Review.
// A preference with a Quote is refused unless the user typed those words in one of
// the project's recent sessions. A preference without one is stored as a note.
func (c *Core) Remember(ctx context.Context, m memory.Memory) (saved memory.Memory, err error) {
	p, err := c.ensureProject(m.Project)
	if err != nil {
		return saved, err
	}
	if err := c.store.RequireCapture(p.ID); err != nil { // before any other reason is given
		return saved, err
	}
	quoted := m.Kind == memory.Preference && m.Quote != ""
	if quoted {
		c.awaitReads(ctx, m.Project, toolReadWait)
	}
	if m, err = c.withoutSessionSecrets(ctx, m.Project, p, m); err != nil {
		return saved, err
	}
	if quoted {
		return c.rememberPreference(p, redact.Memory(m))
	}
	err = c.store.Transact(func(tx *store.Store) error {
		if saved, err = saveForAgent(tx, p, m); err != nil {
			return err
		}
		saved, err = tidy.SupersedeOlder(tx, tidy.Saved{Memory: saved})
		return err
	})
	return saved, err
}

// withoutSessionSecrets redacts the values that the agent has read in its session, and
// may repeat with no word to give them away. It does not say which session that is.
func (c *Core) withoutSessionSecrets(ctx context.Context, folder string, p memory.Project, m memory.Memory) (memory.Memory, error) {
	const latest = 10
	c.finishReads(ctx, folder)
	sessions, err := c.store.Sessions(p.ID, latest, 0)
	for _, s := range sessions {
		redactor, err := c.capture.Redactor(s.ID)
		if err != nil {
			return m, err
		}
		m = redactor.Memory(m)
	}
	return m, err
}

func saveForAgent(tx *store.Store, p memory.Project, m memory.Memory) (memory.Memory, error) {
	// Only the user's own words make a preference, and only capture tracks progress.
	if m.Kind == memory.Preference || m.Kind == memory.Progress {
		m.Kind = memory.Note
	}
	m = memory.Memory{Project: p.ID, Kind: cmp.Or(m.Kind, memory.Note), Title: m.Title, Body: strings.TrimSpace(m.Body), State: memory.Active}
	if err := m.Validate(); err != nil {
		return m, err
	}
	m = redact.Memory(m) // to compare it with the stored ones
	same, err := tx.MemoryByBody(p.ID, m.Body)
	switch {
	case memory.CodeOf(err) == memory.NotFound:
		return tx.SaveMemory(m, memory.ByClaude)
	case err == nil && same.State == memory.Forgotten:
		return m, memory.Errorf(memory.Conflict, "Not saved: the user told jiyi to forget this memory.")
	}
	return same, err
}

// Outdate retires one of a project's memories on the agent's word, with what is
// true now as its successor if that is given. A pinned memory is refused.
func (c *Core) Outdate(ctx context.Context, project, id, replacement string) (m memory.Memory, err error) {
	p, err := c.Project(project)
	if err != nil {
		return m, err
	}
	now, err := c.withoutSessionSecrets(ctx, project, p, memory.Memory{Body: replacement})
	if err != nil {
		return m, err
	}
	err = c.store.Transact(func(tx *store.Store) error {
		if m, err = tx.MemoryByPrefix(id); err != nil {
			return err
		}
		switch {
		case m.Project != p.ID || m.State == memory.Forgotten:
			return notInProject(id)
		case m.Pinned:
			return memory.Errorf(memory.Conflict, "The user pinned this memory, so only they can retire it: `jiyi archive %s`.", id)
		}
		m.State = memory.Superseded
		if m, err = tx.SaveMemory(m, memory.ByClaude); err != nil || strings.TrimSpace(replacement) == "" {
			return err
		}
		successor, err := saveForAgent(tx, p, memory.Memory{Kind: m.Kind, Body: now.Body})
		if err != nil {
			return err
		}
		m.SupersededBy = successor.ID
		m, err = tx.SaveMemory(m, memory.ByClaude)
		return err
	})
	return m, err
}
