package inject

import (
	"context"

	"jiyi/core/internal/index"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// forOtherProject answers a prompt that asks for another project's memories by its
// path: with those about its topic or, if it names none, with the latest.
func (in *Injector) forOtherProject(ctx context.Context, r request, other recall.Request) (memory.Trial, error) {
	if index.IsRoutine(other.Topic) {
		latest, err := in.store.Memories(memory.Filter{Project: other.Project, State: memory.Active, Limit: topK})
		if err != nil {
			return memory.Trial{}, err
		}
		return in.choose(r, listing(latest), recall.MaxPerPrompt)
	}
	req := r.indexRequest(topK, recall.SplitQueries(other.Topic)...)
	req.Projects = append(req.Projects, other.Project)
	ranking, err := in.index.Rank(ctx, req, r.tuning.HalfLifeDays)
	if err != nil {
		return memory.Trial{}, err
	}
	return in.choose(r, ranking, recall.MaxPerPrompt)
}

// listing returns memories as a ranking, in their order.
func listing(memories []memory.Memory) []memory.Candidate {
	ranking := make([]memory.Candidate, len(memories))
	for i, m := range memories {
		ranking[i] = memory.Candidate{Memory: m, Evidence: memory.Evidence{Relevance: listed, Score: listed}}
	}
	return ranking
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
