package inject

import (
	"context"
	"slices"

	"jiyi/core/internal/project"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// forStart returns the briefing, which a session is given as it starts.
func (in *Injector) forStart(_ context.Context, r request) (memory.Trial, error) {
	session := memory.Session{ID: r.Session, Project: r.project.ID, Folder: r.Folder, ClientPID: r.ClientPID}
	if r.Folder != "" {
		session.Branch = project.Branch(r.Folder)
	}
	memories, err := in.briefingCandidates(session)
	if err != nil {
		return memory.Trial{}, err
	}
	b := recall.Briefing{
		Session: session, Trigger: r.Trigger, Memories: memories, Budget: r.budget, Now: in.store.Now(),
		Sessions: map[string]memory.Session{}, Known: map[string]bool{},
	}
	isKnown := in.alreadyKnown(r)
	for _, m := range memories {
		b.Known[m.ID] = isKnown(m)
		if m.Kind != memory.Progress {
			continue
		}
		if from, err := in.store.Session(m.Session); err == nil {
			b.Sessions[from.ID] = from
		}
	}
	if r.lowLatency {
		in.index.Warm(r.project.ID, memory.Global) // for the session's first prompt
	}
	return memory.Trial{Given: b.Compose()}, nil
}

// briefingCandidates returns the latest memories of each group that a briefing
// draws on, without those that are held back.
func (in *Injector) briefingCandidates(session memory.Session) ([]memory.Memory, error) {
	const maxPerGroup = 30
	groups := []memory.Filter{{Pinned: true}, {Origin: memory.ByUser}}
	for _, kind := range memory.Kinds() {
		groups = append(groups, memory.Filter{Kind: kind})
	}
	if session.ID != "" {
		groups = append(groups, memory.Filter{Kind: memory.Progress, Session: session.ID})
	}
	var memories []memory.Memory
	for _, project := range []string{session.Project, memory.Global} {
		for _, f := range groups {
			f.Project, f.State, f.Limit = project, memory.Active, maxPerGroup
			found, err := in.store.Memories(f)
			if err != nil {
				return nil, err
			}
			memories = append(memories, found...)
		}
	}
	heldBack, err := in.store.HeldBack()
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(memories, func(m memory.Memory) bool { return heldBack[m.ID] != "" }), nil
}
