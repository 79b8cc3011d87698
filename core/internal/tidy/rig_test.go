package tidy

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// rig is one project in a real store. Its latest memories count as the nearest.
type rig struct {
	*Tidier
	tb      testing.TB
	config  *config.File
	project memory.Project
	now     time.Time
}

func newRig(tb testing.TB) *rig {
	tb.Helper()
	s, home := storetest.Open(tb), config.Home(tb.TempDir())
	r := &rig{tb: tb, config: config.Open(home), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	s.Now = func() time.Time { return r.now }
	r.project = storetest.Project(tb, s, "app", tb.TempDir())
	nearest := func(_ context.Context, project, _ string, limit int) ([]memory.Memory, error) {
		return s.Memories(memory.Filter{Project: project, State: memory.Active, Limit: limit})
	}
	r.Tidier = New(s, llm.NewMeter(s, home, r.config), nearest, slog.New(slog.DiscardHandler))
	return r
}

func (r *rig) check(err error) {
	r.tb.Helper()
	if err != nil {
		r.tb.Fatal(err)
	}
}

// withModel sets up a model that gives the first pair one verdict.
func (r *rig) withModel(verdict string) *testkit.MockAPI {
	api := testkit.NewMockAPI(r.tb)
	api.Always(testkit.Turn{Text: `{"verdicts":[{"pair":1,"verdict":"` + verdict + `"},{"pair":9,"verdict":"same"}]}`})
	r.check(r.config.SetAll(map[string]string{"distill.provider": "openai", "distill.model": "m", "distill.base_url": api.URL + "/v1"}))
	return api
}

// add stores a memory a minute after the last, by default a fact by the rules.
func (r *rig) add(m memory.Memory) memory.Memory {
	r.now = r.now.Add(time.Minute)
	m.Project, m.Kind = r.project.ID, cmp.Or(m.Kind, memory.Fact)
	return storetest.Memory(r.tb, r.store, m)
}

func (r *rig) say(bodies ...string) {
	for _, body := range bodies {
		r.add(memory.Memory{Body: body})
	}
}

// tidy makes a run, which must delete nothing.
func (r *rig) tidy() memory.TidyRun {
	r.tb.Helper()
	before := len(r.memories(""))
	run, err := r.Tidy(r.tb.Context(), r.project, memory.OnRequest)
	r.check(err)
	if after := len(r.memories("")); after != before {
		r.tb.Errorf("%d memories became %d", before, after)
	}
	return run
}

func (r *rig) memories(state memory.State) []memory.Memory {
	r.tb.Helper()
	found, err := r.store.Memories(memory.Filter{State: state})
	r.check(err)
	return found
}

// wantActive compares the bodies of the active memories, in any order.
func (r *rig) wantActive(want ...string) {
	r.tb.Helper()
	var got []string
	for _, m := range r.memories(memory.Active) {
		got = append(got, m.Body)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		r.tb.Errorf("active: %q\nwant    %q", got, want)
	}
}

func (r *rig) proposals() []memory.Proposal {
	r.tb.Helper()
	open, err := Proposals(r.store, r.project.ID)
	r.check(err)
	return open
}
