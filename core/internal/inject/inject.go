// Package inject decides what a session is given at each trigger, and logs it.
//
// Injector.Inject looks the trigger up in the table in triggers.go. The trigger's
// function gathers candidates from the store or the index, and package recall
// selects from them and renders the block. Window says what the session's context
// already holds, and Log records what was added to it.
package inject

import (
	"cmp"
	"context"

	"jiyi/core/internal/index"
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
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
}

// New returns an Injector.
func New(d Deps) *Injector {
	return &Injector{d.Home, d.Config, d.Store, d.Index, d.Projects, d.Instructions, d.Log}
}

// A request is an InjectRequest with all that its answer depends on.
type request struct {
	memory.InjectRequest
	project    memory.Project
	tuning     memory.Tuning
	window     Window
	budget     int  // tokens, for the whole block
	lowLatency bool // a hook is waiting, where a preview can wait for the index
}

// Inject returns the block for a live session of a project, and logs it.
func (in *Injector) Inject(ctx context.Context, p memory.Project, req memory.InjectRequest) (memory.Block, error) {
	t := triggerOf(req.Trigger)
	window, err := in.log.Window(req.Session)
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

	r := request{InjectRequest: req, project: p, tuning: in.Tuning(p), window: window, lowLatency: true}
	r.budget = in.withinSessionCap(t.budget(r.tuning), window)
	trial, err := t.recall(in, ctx, r)
	if err != nil {
		return memory.Block{}, err
	}
	e.Injection = withBlock(e.Injection, trial.Given)
	in.log.add(e)
	return trial.Given, nil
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

// withinSessionCap lowers a budget to what is left of the session's.
func (in *Injector) withinSessionCap(budget int, window Window) int {
	return max(0, min(budget, in.settings().Inject.SessionTokens-window.tokens))
}

// newEntry returns the log entry of a request, as yet without items.
func (in *Injector) newEntry(p memory.Project, req memory.InjectRequest) entry {
	i := memory.Injection{Project: p.ID, Session: req.Session, Trigger: req.Trigger, Items: []memory.Injected{}, Created: req.Time}
	if !p.IsStored() { // the log will create it
		i.Project = ""
	}
	if i.Created.IsZero() {
		i.Created = in.store.Now()
	}
	if in.settings().Capture.Auto && !p.CaptureOff {
		i.Prompt = req.Prompt
	}
	return entry{i, req.Folder}
}

// withBlock returns an injection with the items and the cost of a block.
func withBlock(i memory.Injection, block memory.Block) memory.Injection {
	i.Tokens = block.Tokens
	for _, m := range block.Memories {
		i.Items = append(i.Items, memory.Injected{Memory: m.ID, Evidence: m.Evidence})
	}
	return i
}

// alreadyKnown returns a function that reports whether the agent has a memory without
// being given it now: in its context window, or from an instruction file such as CLAUDE.md.
func (in *Injector) alreadyKnown(r request) func(memory.Memory) bool {
	var loaded *instructions.Text
	if folder := cmp.Or(r.Folder, project.PresentFolder(r.project)); folder != "" {
		loaded = in.instructions.At(r.Agent, folder, func() string {
			match, _ := in.projects.Locate(folder) // a folder outside any project is its own root
			return cmp.Or(match.Root, folder)
		})
	}
	return func(m memory.Memory) bool { return r.window.Holds(m) || loaded.States(m) }
}
