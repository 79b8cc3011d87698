package core

import (
	"context"
	"slices"
	"time"

	"jiyi/core/internal/ledger"
	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// startSession gives a session its briefing, and the user what they should know.
func (c *Core) startSession(ctx context.Context, at memory.Moment, window ledger.Context) (memory.Reply, error) {
	p, err := c.Project(at.Folder)
	if err != nil {
		return memory.Reply{}, err
	}
	notices := c.notices(ctx, at)
	c.finishReads(ctx, at.Folder)
	if p, err = c.Project(at.Folder); err != nil { // those reads may have made it
		return memory.Reply{}, err
	}

	var inherited []string
	switch at.Trigger {
	case memory.OnCompact:
		window = ledger.Context{Session: at.Session, Compacted: c.store.Now()}
	case memory.OnFork:
		if inherited, err = c.inheritance(p, at); err != nil {
			return memory.Reply{}, err
		}
		window.Memories = inherited
	}

	session := memory.Session{ID: at.Session, Project: p.ID, Folder: at.Folder, Branch: project.Branch(at.Folder), ClientPID: at.ClientPID}
	given, err := c.brief(session, at.Trigger, c.withinCap(c.tuning(p).StartTokens, window), window)
	if err != nil {
		return memory.Reply{}, err
	}
	entry := c.logEntry(at, p, given)
	entry.Inherited = inherited
	c.ledger.Add(entry)
	c.index.Warm(p.ID, memory.Global)

	if line := announcement(ctx, given); line != "" && c.settings().Inject.Announce {
		notices = append([]string{line}, notices...)
	}
	return memory.Reply{Context: given.Text, Notices: notices}, nil
}

// inheritance returns the memories that a fork's copied conversation holds.
func (c *Core) inheritance(p memory.Project, fork memory.Moment) ([]string, error) {
	parent, err := c.parentOf(p, fork)
	if err != nil || parent == "" {
		return nil, err
	}
	window, err := c.ledger.Context(parent)
	if err != nil {
		return nil, err
	}
	distilled, err := c.store.Memories(memory.Filter{Session: parent})
	for _, m := range distilled {
		if window.Holds(m) {
			window.Memories = append(window.Memories, m.ID)
		}
	}
	return window.Memories, err
}

// parentOf finds the session that a fork copied, which the client does not name:
// the one last run by the same client, or else one last active when the copied
// conversation was. It returns nothing where none fits.
func (c *Core) parentOf(p memory.Project, fork memory.Moment) (string, error) {
	const searched, slack = 200, time.Minute
	sessions, err := c.store.Sessions(p.ID, searched, 0)
	sessions = slices.DeleteFunc(sessions, func(s memory.Session) bool { return s.ID == fork.Session })
	if err != nil {
		return "", err
	}
	if i := slices.IndexFunc(sessions, func(s memory.Session) bool { return s.ClientPID != 0 && s.ClientPID == fork.ClientPID }); i >= 0 {
		return sessions[i].ID, nil
	}
	parent, nearest := "", slack
	for _, s := range sessions {
		if gap := s.Updated.Sub(fork.LastReply).Abs(); gap < nearest {
			parent, nearest = s.ID, gap
		}
	}
	return parent, nil
}
