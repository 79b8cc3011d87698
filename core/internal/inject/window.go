package inject

import (
	"slices"
	"time"

	"jiyi/core/memory"
)

// Window is what a session's context window holds of jiyi's memories.
type Window struct {
	session   string
	memories  []string  // ids of those injected since the last compaction
	tokens    int       // what they cost
	compacted time.Time // zero if it never was
}

// add updates the window with the session's next injection. A compaction empties it first.
func (w *Window) add(i memory.Injection) {
	if i.Trigger == memory.OnCompact {
		*w = Window{session: w.session, compacted: i.Created}
	}
	w.tokens += i.Tokens
	w.memories = append(w.memories, i.MemoryIDs()...)
}

// Holds reports whether the context has a memory: it was injected, or it was
// distilled from a part of this conversation that has not been compacted away.
func (w Window) Holds(m memory.Memory) bool {
	fromThisSession := w.session != "" && m.Session == w.session && m.Created.After(w.compacted)
	return fromThisSession || slices.Contains(w.memories, m.ID)
}

// Window returns the state of a session's context window.
func (l *Log) Window(session string) (Window, error) {
	pending := l.pendingEntries() // first, so that an entry written meanwhile is in one list or both
	injections, err := l.store.ContextInjections(session)
	if err != nil {
		return Window{}, err
	}
	for _, e := range pending {
		isStored := slices.ContainsFunc(injections, func(i memory.Injection) bool { return i.ID == e.ID })
		if e.Session == session && !isStored {
			injections = append(injections, e.Injection)
		}
	}
	w := Window{session: session}
	for _, i := range injections {
		w.add(i)
	}
	return w, nil
}
