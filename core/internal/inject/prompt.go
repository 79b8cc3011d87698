package inject

import (
	"context"

	"jiyi/core/internal/index"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// topK is how many of the best candidates for a prompt get a verdict.
const topK = 12

// forPrompt returns the block for a prompt, and the best candidates with the verdict on each.
func (in *Injector) forPrompt(ctx context.Context, r request) (memory.Trial, error) {
	ranking, err := in.rankForPrompt(ctx, r)
	if err != nil {
		return memory.Trial{}, err
	}
	heldBack, err := in.store.HeldBack()
	if err != nil {
		return memory.Trial{}, err
	}
	if ranking, err = in.RankSuccessors(ranking, heldBack); err != nil {
		return memory.Trial{}, err
	}
	known, isKnown := map[string]bool{}, in.alreadyKnown(r)
	for _, candidate := range ranking {
		known[candidate.ID] = isKnown(candidate.Memory)
	}
	given, judged := recall.Choose(ranking, recall.Prompt{
		Project: r.project.ID, Strictness: r.tuning.Strictness, Budget: r.budget, Known: known, HeldBack: heldBack,
	})
	return memory.Trial{Given: given, Candidates: judged}, nil
}

// rankForPrompt ranks the project's and the global memories and, if the prompt
// asks for them by its path, those of another project.
func (in *Injector) rankForPrompt(ctx context.Context, r request) ([]memory.Candidate, error) {
	projects, text := []string{r.project.ID, memory.Global}, r.Prompt
	if other, ok := recall.FindRequest(text, func(path string) string { return in.readableProjectAt(path, r.project) }); ok {
		if index.IsRoutine(other.Topic) {
			return in.latestOf(other.Project)
		}
		projects, text = append(projects, other.Project), other.Topic
	}
	return in.index.Rank(ctx, index.Request{
		Projects: projects, Texts: recall.SplitQueries(text), State: memory.Active,
		Limit: topK, HalfLifeDays: r.tuning.HalfLifeDays, LowLatency: r.lowLatency,
	})
}

// latestOf answers a request for a project's memories that names no subject.
func (in *Injector) latestOf(project string) ([]memory.Candidate, error) {
	memories, err := in.store.Memories(memory.Filter{Project: project, State: memory.Active, Limit: topK})
	ranking := make([]memory.Candidate, len(memories))
	for i, m := range memories {
		ranking[i] = memory.Candidate{Memory: m, Evidence: memory.Evidence{Relevance: 1, Score: 1}}
	}
	return ranking, err
}

// readableProjectAt returns the id of the project at a path, or nothing if that is
// the session's own or is sealed.
func (in *Injector) readableProjectAt(path string, own memory.Project) string {
	other, err := in.projects.Find(in.home.Resolve(path))
	if err != nil || other.Sealed || other.ID == own.ID {
		return ""
	}
	return other.ID
}
