package inject

import (
	"slices"
	"time"

	"jiyi/core/memory"
)

// Window is what the context window of a session, or of one of its subagents,
// holds of jiyi's memories.
type Window struct {
	session   string    // empty for a subagent, which has not seen the session's conversation
	memories  []string  // ids of those injected whole since the last compaction
	briefed   []string  // of those that a briefing had a part of
	cut       []string  // of those that a prompt or a tool call was given a part of
	tokens    int       // what they all cost
	compacted time.Time // zero if it never was
}

// add updates the window with the context's next injection. A compaction empties it first.
func (w *Window) add(i memory.Injection) {
	if i.Trigger == memory.OnCompact {
		*w = Window{session: w.session, compacted: i.Created}
	}
	w.tokens += i.Tokens
	w.memories = append(w.memories, i.Inherited...)
	for _, item := range i.Items {
		switch {
		case !item.Cut:
			w.memories = append(w.memories, item.Memory)
		case i.Trigger.StartsContext():
			w.briefed = append(w.briefed, item.Memory)
		default:
			w.cut = append(w.cut, item.Memory)
		}
	}
}

// Holds reports whether the context has a whole memory: it was injected, or it was
// distilled from a part of this conversation that has not been compacted away.
func (w Window) Holds(m memory.Memory) bool {
	fromThisSession := w.session != "" && m.Session == w.session && m.Created.After(w.compacted)
	return fromThisSession || slices.Contains(w.memories, m.ID)
}

// holdsPartOf reports whether the context has been given a shortened memory.
func (w Window) holdsPartOf(id string) bool {
	return slices.Contains(w.briefed, id) || slices.Contains(w.cut, id)
}

// Window returns the state of the context window of a session or, if one is named, of its subagent.
func (l *Log) Window(session, subagent string) (Window, error) {
	pending := l.pendingEntries() // first, so that an entry written meanwhile is in one list or both
	injections, err := l.store.ContextInjections(session, subagent)
	if err != nil {
		return Window{}, err
	}
	for _, e := range pending {
		isStored := slices.ContainsFunc(injections, func(i memory.Injection) bool { return i.ID == e.ID })
		if e.Session == session && e.SubagentID == subagent && !isStored {
			injections = append(injections, e.Injection)
		}
	}
	var w Window
	if subagent == "" {
		w.session = session
	}
	for _, i := range injections {
		w.add(i)
	}
	return w, nil
}
