package inject

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/memory"
)

// Preview returns what a request would be given under a tuning, in a session that
// has been given nothing yet. It runs the same code as Inject, and logs nothing.
func (in *Injector) Preview(ctx context.Context, p memory.Project, req memory.InjectRequest, tuning memory.Tuning) (memory.Trial, error) {
	t := triggerOf(req.Trigger)
	return t.recall(in, ctx, request{InjectRequest: req, project: p, tuning: tuning, budget: t.budget(tuning)})
}

// Replay returns what logged prompts, the latest first, would be given under a tuning,
// from today's memories. As when it ran, a session is not given what its briefing
// held, what an earlier prompt brought it, or its own memories.
func (in *Injector) Replay(ctx context.Context, p memory.Project, prompts []memory.Injection, tuning memory.Tuning) ([]memory.Replay, error) {
	replays := make([]memory.Replay, len(prompts))
	windows := map[string]Window{}
	for i, then := range slices.Backward(prompts) {
		window, found := windows[then.Session]
		if !found {
			var err error
			if window, err = in.windowAfterBriefing(then.Session); err != nil {
				return nil, err
			}
		}
		now, err := in.forPrompt(ctx, request{
			InjectRequest: memory.InjectRequest{Session: then.Session, Trigger: memory.OnPrompt, Prompt: then.Prompt},
			project:       p, tuning: tuning, window: window, budget: in.withinSessionCap(tuning.PromptTokens, window),
		})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		window.add(withBlock(memory.Injection{}, now.Given))
		windows[then.Session], replays[i] = window, memory.Replay{Then: then, Now: now.Given}
	}
	return replays, nil
}

// windowAfterBriefing returns what a session's context held after its first briefing.
func (in *Injector) windowAfterBriefing(session string) (Window, error) {
	window := Window{session: session}
	injections, err := in.store.ContextInjections(session)
	if len(injections) > 0 && injections[0].Trigger != memory.OnPrompt {
		window.add(injections[0])
	}
	return window, err
}
