package inject

import (
	"cmp"
	"context"
	"slices"

	"jiyi/core/memory"
)

// Preview returns what the last of some requests would be given under a tuning, after the
// others in one new session. It runs the same code as Inject, and logs nothing.
func (in *Injector) Preview(ctx context.Context, p memory.Project, tuning memory.Tuning, requests ...memory.InjectRequest) (trial memory.Trial, err error) {
	var s previewSession
	for _, req := range requests {
		if trial, err = s.play(ctx, in, p, tuning, req); err != nil {
			break
		}
	}
	return trial, err
}

// A previewSession is a session that exists only for a preview.
type previewSession struct {
	window  Window
	history history
}

func (s *previewSession) play(ctx context.Context, in *Injector, p memory.Project, tuning memory.Tuning, req memory.InjectRequest) (memory.Trial, error) {
	trial, err := triggerOf(req.Trigger).recall(in, ctx, in.newRequest(p, req, tuning, s.window, &s.history))
	s.window.add(withBlock(memory.Injection{Trigger: req.Trigger}, trial.Given))
	return trial, cmp.Or(err, ctx.Err())
}

// Replay returns what logged prompts, the latest first, would be given under a tuning,
// from today's memories. As when it ran, a session is not given what its briefing
// held, what an earlier prompt brought it, or its own memories.
func (in *Injector) Replay(ctx context.Context, p memory.Project, prompts []memory.Injection, tuning memory.Tuning) ([]memory.Replay, error) {
	replays := make([]memory.Replay, len(prompts))
	sessions := map[string]*previewSession{}
	for i, then := range slices.Backward(prompts) {
		if sessions[then.Session] == nil {
			window, err := in.windowAfterBriefing(then.Session)
			if err != nil {
				return nil, err
			}
			sessions[then.Session] = &previewSession{window: window}
		}
		req := memory.InjectRequest{Session: then.Session, Trigger: memory.OnPrompt, Prompt: then.Prompt}
		now, err := sessions[then.Session].play(ctx, in, p, tuning, req)
		if err != nil {
			return nil, err
		}
		replays[i] = memory.Replay{Then: then, Now: now.Given}
	}
	return replays, nil
}

// windowAfterBriefing returns what a session's context held after its first briefing.
func (in *Injector) windowAfterBriefing(session string) (Window, error) {
	window := Window{session: session}
	injections, err := in.store.ContextInjections(session, "")
	if len(injections) > 0 && injections[0].Trigger.StartsContext() {
		window.add(injections[0])
	}
	return window, err
}
