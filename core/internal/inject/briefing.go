package inject

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"jiyi/core/internal/project"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// maxPerGroup is how many memories a briefing considers of each group that it draws on.
const maxPerGroup = 40

// forStart returns the briefing, which a session or a subagent is given as it starts.
func (in *Injector) forStart(_ context.Context, r request) (memory.Trial, error) {
	b := recall.Briefing{
		Session: memory.Session{ID: r.Session, Project: r.project.ID, Folder: r.Folder, ClientPID: r.ClientPID},
		Trigger: r.Trigger, Sessions: map[string]memory.Session{}, Budget: r.budget, Now: in.store.Now(),
	}
	if r.Folder != "" {
		b.Session.Branch = project.Branch(r.Folder)
	}
	var err error
	if b.Candidates, err = in.briefingCandidates(r); err != nil {
		return memory.Trial{}, err
	}
	heldBack, err := in.store.HeldBack()
	if err != nil {
		return memory.Trial{}, err
	}
	if b.Excluded, err = in.excluded(r, b.Candidates, heldBack); err != nil {
		return memory.Trial{}, err
	}
	for _, c := range b.Candidates {
		if c.Kind != memory.Progress {
			continue
		}
		if from, err := in.store.Session(c.Session); err == nil {
			b.Sessions[from.ID] = from
		}
	}
	if b.Candidates, err = in.withCurrentProgress(b.Candidates); err != nil {
		return memory.Trial{}, err
	}
	if r.lowLatency {
		in.index.Warm(r.project.ID, memory.Global) // for the first prompt
	}
	return b.Compose(), nil
}

// briefingCandidates returns the memories that a briefing draws on, each with its importance as its score.
func (in *Injector) briefingCandidates(r request) ([]memory.Candidate, error) {
	projects := []string{r.project.ID, memory.Global}
	matches, err := in.store.MatchesOf(projects)
	if err != nil {
		return nil, err
	}
	memories, err := in.store.MemoriesByID(mostCalledFor(matches))
	if err != nil {
		return nil, err
	}
	for _, project := range projects {
		found, err := in.leadingMemories(project, r.Session)
		if err != nil {
			return nil, err
		}
		memories = append(memories, found...)
	}
	times, err := in.updateTimesOf(r.project)
	if err != nil {
		return nil, err
	}
	var candidates []memory.Candidate
	seen := map[string]bool{}
	for _, m := range memories {
		if seen[m.ID] {
			continue
		}
		seen[m.ID] = true
		c := memory.Candidate{Memory: m, Sessions: max(m.SessionCount, 1) + matches[m.ID].Sessions}
		c.Tokens = recall.Tokens(m.Text())
		c.Score = rank.Importance(c, min(times.after(m.Updated), times.after(matches[m.ID].Latest)), in.store.Now())
		candidates = append(candidates, c)
	}
	return candidates, nil
}

// mostCalledFor returns the ids of the memories that the most sessions have called for.
func mostCalledFor(matches map[string]store.Matches) []string {
	ids := slices.SortedFunc(maps.Keys(matches), func(a, b string) int {
		return cmp.Or(matches[b].Sessions-matches[a].Sessions, matches[b].Latest.Compare(matches[a].Latest), cmp.Compare(a, b))
	})
	return ids[:min(len(ids), maxPerGroup)]
}

// leadingMemories returns a project's pinned memories, those most often stated, and the
// latest of each other group. A memory may be among them more than once.
func (in *Injector) leadingMemories(project, session string) ([]memory.Memory, error) {
	const maxPinned, maxLatest = 500, 10
	groups := []memory.Filter{
		{Pinned: true, Limit: maxPinned}, {Origin: memory.ByUser, Limit: maxPerGroup}, {Kind: memory.Preference, Limit: maxPerGroup},
		{Kind: memory.Progress, Limit: maxLatest}, {Kind: memory.Decision, Limit: maxLatest}, {Limit: maxPerGroup},
	}
	if session != "" {
		groups = append(groups, memory.Filter{Kind: memory.Progress, Session: session})
	}
	memories, err := in.store.RecurringMemories(project, maxPerGroup)
	if err != nil {
		return nil, err
	}
	for _, f := range groups {
		f.Project, f.State = project, memory.Active
		found, err := in.store.Memories(f)
		if err != nil {
			return nil, err
		}
		memories = append(memories, found...)
	}
	return memories, nil
}
