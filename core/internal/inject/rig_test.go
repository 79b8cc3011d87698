package inject

import (
	"cmp"
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"
	"testing"

	"jiyi/core/internal/index"
	"jiyi/core/internal/instructions"
	"jiyi/core/internal/project"
	"jiyi/core/internal/redact"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// rig is an injector over a real store, index and model, with one project.
type rig struct {
	*Injector
	t       *testing.T
	project memory.Project
}

func newRig(t *testing.T) rig {
	t.Helper()
	models, home := testkit.ModelCache(t), config.Home(t.TempDir())
	for _, variable := range []string{"HOME", "JIYI_HOME", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(variable, string(home))
	}
	s, log := storetest.Open(t), slog.New(slog.NewTextHandler(t.Output(), nil))
	ix, projects := index.New(s, log), project.NewResolver(s)
	ix.UseModel(models, config.Default().Embeddings.Model)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { ix.Run(ctx) })
	t.Cleanup(func() { stop(); running.Wait() })
	noSecrets := func(string) (*redact.Session, error) { return new(redact.Session), nil }
	return rig{t: t, Injector: New(Deps{
		Home: home, Config: config.Open(home), Store: s, Index: ix, Projects: projects,
		Instructions: instructions.NewCache(), Log: NewLog(s, projects, noSecrets, log),
	})}
}

// withProject returns the rig for a test, in a new project with some memories. Each is known by its Ref.
func (r rig) withProject(t *testing.T, memories ...memory.Memory) rig {
	t.Helper()
	r.t, r.project = t, storetest.Project(t, r.store, memory.NewID())
	for _, m := range memories {
		m.Project, m.Origin = r.project.ID, cmp.Or(m.Origin, memory.ByModel)
		storetest.Memory(t, r.store, m)
	}
	r.check(r.index.Flush(t.Context()))
	return r
}

func (r rig) configure(toml string) {
	r.check(os.WriteFile(r.home.Path("config.toml"), []byte(toml), 0o600))
	r.t.Cleanup(func() { r.check(os.Remove(r.home.Path("config.toml"))) })
}

func (r rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// inject returns the block for a request. Sessions are the project's own.
func (r rig) inject(req memory.InjectRequest) memory.Block {
	r.t.Helper()
	req.Session = r.project.ID + req.Session
	block, err := r.Inject(r.t.Context(), r.project, req)
	r.check(err)
	r.check(r.log.Flush())
	return block
}

// want checks which memories a request is given, in any order.
func (r rig) want(req memory.InjectRequest, refs ...string) {
	r.t.Helper()
	if got := refsOf(r.inject(req)); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(refs))) {
		r.t.Errorf("%s %q is given %v, want %v", req.Trigger, eventText(req), got, refs)
	}
}

func refsOf(block memory.Block) (refs []string) {
	for _, m := range block.Memories {
		refs = append(refs, m.Ref)
	}
	return refs
}

func start() memory.InjectRequest { return memory.InjectRequest{Trigger: memory.OnStartup} }

func prompt(text string) memory.InjectRequest {
	return memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: text}
}

func failed(command, output string) memory.InjectRequest {
	return memory.InjectRequest{Trigger: memory.OnTool, Batch: &memory.ToolBatch{{Tool: memory.ShellTool, Call: command, Error: output}}}
}

func read(path string) memory.InjectRequest {
	return memory.InjectRequest{Trigger: memory.OnTool, Batch: &memory.ToolBatch{{Tool: memory.ReadTool, Call: path}}}
}

func in(session string, req memory.InjectRequest) memory.InjectRequest {
	req.Session = session
	return req
}

func of(ref string, kind memory.Kind, body string, files ...string) memory.Memory {
	return memory.Memory{Ref: ref, Kind: kind, Body: body, Files: files}
}
