package ledger

import (
	"slices"
	"time"

	"jiyi/core/memory"
)

// Context is what a session's context window holds of jiyi's memories.
type Context struct {
	Folder    string // where the session started, if the caller knows
	Session   string
	Memories  []string  // ids of those given since the last compaction
	Tokens    int       // what they cost
	Compacted time.Time // zero if it never was
}

// Context returns the state of a session's context window.
func (l *Ledger) Context(session string) (Context, error) {
	unwritten := l.unwritten() // first, so that an entry written meanwhile is in one list or both
	entries, err := l.store.ContextInjections(session)
	if err != nil {
		return Context{}, err
	}
	for _, i := range unwritten {
		if i.Session == session && !has(entries, i) {
			entries = append(entries, i)
		}
	}

	c := Context{Session: session}
	for _, i := range entries {
		if i.Trigger == memory.OnCompact {
			c = Context{Session: session, Compacted: i.Created}
		}
		c.Tokens += i.Tokens
		c.Memories = append(c.Memories, i.Inherited...)
		for _, item := range i.Items {
			c.Memories = append(c.Memories, item.Memory)
		}
	}
	return c, nil
}

// Holds reports whether the context has a memory: it was given, or it was
// distilled from a part of this conversation that has not been compacted away.
func (c Context) Holds(m memory.Memory) bool {
	own := c.Session != "" && m.Session == c.Session && m.Created.After(c.Compacted)
	return own || slices.Contains(c.Memories, m.ID)
}
