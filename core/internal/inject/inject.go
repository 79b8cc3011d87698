// Package inject decides what a session is given at each trigger, and logs it.
//
// Injector.Inject looks the trigger up in the table in triggers.go. The trigger's
// function gathers candidates from the store or the index, and package recall
// selects from them and renders the block. Window says what the session's context
// already holds, and Log records what was added to it.
package inject

import (
	"context"
	"sync"

	"jiyi/core/internal/index"
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/project"
	"jiyi/core/internal/rank"
	"jiyi/core/internal/recall"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/clip"
	"jiyi/internal/config"
)

// Deps are what an Injector reads from, and the log that it writes to.
type Deps struct {
	Home         config.Home
	Config       *config.File
	Store        *store.Store
	Index        *index.Index
	Projects     *project.Resolver
	Instructions *instructions.Cache
	Log          *Log

	// OnScore, if set, is told of each pair that a fitted model scores. It is for the program that fits them.
	OnScore func(rank.Pair)
}

// Injector is safe for concurrent use.
type Injector struct {
	home         config.Home
	config       *config.File
	store        *store.Store
	index        *index.Index
	projects     *project.Resolver
	instructions *instructions.Cache
	log          *Log
	onScore      func(rank.Pair)
	histories    histories
}

// New returns an Injector.
func New(d Deps) *Injector {
	return &Injector{
		home: d.Home, config: d.Config, store: d.Store, index: d.Index,
		projects: d.Projects, instructions: d.Instructions, log: d.Log, onScore: d.OnScore,
	}
}

// A request is an InjectRequest with all that its answer depends on.
type request struct {
	memory.InjectRequest
	project    memory.Project
	tuning     memory.Tuning
	settings   config.Inject
	window     Window
	history    *history
	budget     int  // tokens, for the whole block
	lowLatency bool // a hook is waiting, where a preview can wait for the index

	// These read the store at their first call.
	updateTimes func() (updateTimes, error)
	heldBack    func() (map[string]string, error)
}

// prefetch starts the request's lazy reads, so that they run beside its other work.
func (r request) prefetch() {
	go func() {
		_, _ = r.updateTimes() // each gives its error again to the call that needs it
		_, _ = r.heldBack()
	}()
}

// newRequest returns a request for a context, with the budget of its trigger or what is left of the session's.
func (in *Injector) newRequest(p memory.Project, req memory.InjectRequest, tuning memory.Tuning, window Window, h *history) request {
	r := request{InjectRequest: req, project: p, tuning: tuning, settings: in.settings().Inject, window: window, history: h}
	r.Prompt = clip.Ends(req.Prompt, recall.MaxPromptBytes) // so that a pasted log costs no more than a long prompt
	r.budget = max(0, min(triggerOf(req.Trigger).budget(r), r.settings.SessionTokens-window.tokens))
	r.updateTimes = sync.OnceValues(func() (updateTimes, error) { return in.store.LatestUpdates(p.ID, rank.MaxNewer) })
	r.heldBack = sync.OnceValues(in.store.HeldBack)
	return r
}

// indexRequest returns the request for the active memories that the project's sessions may be given.
func (r request) indexRequest(limit int, texts ...string) index.Request {
	return index.Request{
		Projects: []string{r.project.ID, memory.Global}, Texts: texts, Filter: memory.Filter{State: memory.Active},
		Limit: limit, LowLatency: r.lowLatency,
	}
}

// Inject returns the block for a live session of a project, and logs it.
func (in *Injector) Inject(ctx context.Context, p memory.Project, req memory.InjectRequest) (memory.Block, error) {
	h := in.histories.of(req.Session)
	h.Lock() // hooks of one session that run at once must not be given the same memory
	defer h.Unlock()
	window, err := in.log.Window(req.Session, req.SubagentID)
	if err != nil {
		return memory.Block{}, err
	}
	e := in.newEntry(p, req)
	if req.Trigger == memory.OnFork {
		if e.Inherited, err = in.inheritedByFork(p, req); err != nil {
			return memory.Block{}, err
		}
	}
	window.add(e.Injection) // a compaction empties the window, and a fork fills it

	r, t := in.newRequest(p, req, in.Tuning(p), window, h), triggerOf(req.Trigger)
	r.lowLatency = true
	trial, err := t.recall(in, ctx, r)
	if err != nil {
		return memory.Block{}, err
	}
	e.Injection, e.matches = withBlock(e.Injection, trial.Given), calledFor(r, trial)
	e.onlyMatches = t.frequent && len(e.Items) == 0
	if !e.onlyMatches || len(e.matches) > 0 {
		in.log.add(e)
	}
	return trial.Given, nil
}

// calledFor returns the ids of the memories from other sessions that a prompt or a tool
// call matched, whether or not the context held them already.
func calledFor(r request, trial memory.Trial) []string {
	if r.Trigger.StartsContext() {
		return nil
	}
	var ids []string
	for _, c := range trial.Candidates {
		if (c.Verdict == memory.Given || c.Verdict == memory.Known) && c.Session != r.Session && c.Relevance < listed {
			ids = append(ids, c.ID)
		}
	}
	return ids
}

// LogEmpty logs a request that was answered without a block, as a quick note is.
func (in *Injector) LogEmpty(p memory.Project, req memory.InjectRequest) {
	in.log.add(in.newEntry(p, req))
}

// Tuning returns the settings that hold in a project.
func (in *Injector) Tuning(p memory.Project) memory.Tuning {
	return in.settings().Tuning().With(p.Overrides)
}

// settings returns the current settings or, while their file is broken, the last good ones.
func (in *Injector) settings() config.Config {
	settings, _ := in.config.Load()
	return settings
}

// newEntry returns the log entry of a request, as yet without items.
func (in *Injector) newEntry(p memory.Project, req memory.InjectRequest) entry {
	i := memory.Injection{Project: p.ID, Session: req.Session, Trigger: req.Trigger, Items: []memory.Injected{}, Created: req.Time}
	i.SubagentID, i.PromptID = req.SubagentID, req.PromptID
	if !p.IsStored() { // the log will create it
		i.Project = ""
	}
	if i.Created.IsZero() {
		i.Created = in.store.Now()
	}
	if in.settings().Capture.Auto && !p.CaptureOff {
		i.Prompt = eventText(req)
	}
	return entry{Injection: i, folder: req.Folder}
}

// withBlock returns an injection with the items and the cost of a block.
func withBlock(i memory.Injection, block memory.Block) memory.Injection {
	i.Tokens = block.Tokens
	for _, m := range block.Memories {
		evidence := m.Evidence
		evidence.Matched = nil // words of the memory, which the log must not hold
		i.Items = append(i.Items, memory.Injected{Memory: m.ID, Evidence: evidence, Version: m.Version, Cut: m.Cut})
	}
	return i
}
