package inject

import (
	"context"
	"slices"

	"jiyi/core/internal/index"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// addRoutineWishes scores the preferences about a short prompt that the user types in many
// sessions. Its words, such as "commit", are then its subject, however common they are.
func (in *Injector) addRoutineWishes(ctx context.Context, r request, s scores) error {
	const minOtherSessions = 2
	if !recall.IsShort(r.Prompt) {
		return nil
	}
	words := index.Words(r.Prompt)
	if len(words) == 0 {
		return nil
	}
	sessions, err := in.store.CountSessionsPrompting(r.project.ID, r.Session, words, 2*len([]rune(r.Prompt)))
	if err != nil || sessions < minOtherSessions {
		return err
	}
	req := r.indexRequest(recall.MaxPerPrompt, r.Prompt)
	req.Filter.Kind, req.Literal = memory.Preference, true
	byText, err := in.index.Matches(ctx, req)
	for _, m := range slices.Concat(byText...) {
		s.raise(m, m.Logit)
	}
	return err
}

// addConvention scores the memory that says which tool the project uses for a prompt's task:
// the one that names the most tools, as "pnpm, not npm" does, and the latest of equals.
func (in *Injector) addConvention(ctx context.Context, r request, s scores) error {
	var best memory.Memory
	toolsNamed := map[string]int{}
	for _, tool := range recall.ToolsFor(r.Prompt) {
		memories, err := in.index.Naming(ctx, r.indexRequest(maxPerGroup), tool)
		if err != nil {
			return err
		}
		for _, m := range slices.DeleteFunc(memories, func(m memory.Memory) bool { return !recall.IsConvention(m) }) {
			toolsNamed[m.ID]++
			if n, most := toolsNamed[m.ID], toolsNamed[best.ID]; n > most || n == most && m.Updated.After(best.Updated) {
				best = m
			}
		}
	}
	if best.ID != "" {
		s.raise(index.Match{Memory: best}, rank.Search.Convention)
	}
	return nil
}
