package inject

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"jiyi/core/internal/project"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// maxPerGroup is how many memories a briefing considers of each group that it draws on.
const maxPerGroup = 40

// forStart returns the briefing, which a session or a subagent is given as it starts.
func (in *Injector) forStart(_ context.Context, r request) (memory.Trial, error) {
	r.prefetch()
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
	heldBack, err := r.heldBack()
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
	var matched, leading []memory.Memory
	var reads errgroup.Group
	reads.Go(func() (err error) {
		matched, err = in.store.MostMatchedMemories(projects, maxPerGroup)
		return err
	})
	reads.Go(func() (err error) {
		leading, err = in.leadingMemories(projects, r.Session)
		return err
	})
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	candidates := make([]memory.Candidate, 0, len(matched)+len(leading))
	var ids []string
	for _, m := range append(matched, leading...) {
		if !slices.Contains(ids, m.ID) {
			ids, candidates = append(ids, m.ID), append(candidates, memory.Candidate{Memory: m})
		}
	}
	matches, err := in.store.MatchesOf(ids)
	if err != nil {
		return nil, err
	}
	times, err := r.updateTimes()
	if err != nil {
		return nil, err
	}
	for i := range candidates {
		c := &candidates[i]
		c.Sessions, c.Tokens = max(c.SessionCount, 1)+matches[c.ID].Sessions, recall.Tokens(c.Text())
		c.Score = rank.Importance(*c, min(times.after(c.Updated), times.after(matches[c.ID].Latest)), in.store.Now())
	}
	return candidates, nil
}

// leadingMemories returns each project's pinned memories, those most often stated, and the
// latest of each other group. A memory may be among them more than once.
func (in *Injector) leadingMemories(projects []string, session string) ([]memory.Memory, error) {
	const maxPinned, maxLatest = 500, 10
	groups := []memory.Filter{
		{Pinned: true, Limit: maxPinned}, {Origin: memory.ByUser, Limit: maxPerGroup}, {Kind: memory.Preference, Limit: maxPerGroup},
		{Kind: memory.Progress, Limit: maxLatest}, {Kind: memory.Decision, Limit: maxLatest}, {Limit: maxPerGroup},
	}
	if session != "" {
		groups = append(groups, memory.Filter{Kind: memory.Progress, Session: session, Limit: maxLatest})
	}
	var memories []memory.Memory
	var filters []memory.Filter
	for _, project := range projects {
		recurring, err := in.store.RecurringMemories(project, maxPerGroup)
		if err != nil {
			return nil, err
		}
		memories = append(memories, recurring...)
		for _, f := range groups {
			f.Project, f.State = project, memory.Active
			filters = append(filters, f)
		}
	}
	latest, err := in.store.LatestOfEach(filters)
	return append(memories, latest...), err
}
