package llmextract

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// rig is one session in a real store, with a mock for the model. All of the
// project's memories count as near.
type rig struct {
	*Distiller
	t       *testing.T
	api     *testkit.MockAPI
	config  *config.File
	session memory.Session
	now     time.Time
}

func newRig(t *testing.T) *rig {
	t.Helper()
	s, home := storetest.Open(t), config.Home(t.TempDir())
	r := &rig{t: t, api: testkit.NewMockAPI(t), config: config.Open(home), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.Local)}
	s.Now = func() time.Time { return r.now }
	r.check(r.config.SetAll(map[string]string{"distill.provider": "openai", "distill.model": "m", "distill.base_url": r.api.URL + "/v1"}))
	r.Distiller = New(NewPlanner(s, llm.NewMeter(s, home, r.config)), slog.New(slog.DiscardHandler), Deps{
		CatchUp: func(context.Context, string) {},
		Nearest: func(_ context.Context, project, _ string, limit int) ([]memory.Memory, error) {
			return s.Memories(memory.Filter{Project: project, State: memory.Active, Limit: limit})
		},
	})
	r.session = memory.Session{ID: "s", Project: storetest.Project(t, s, "app").ID, Attended: true}
	r.check(s.SaveSession(r.session))
	r.answer()
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// capture stores an exchange with what the rules make of it, and plans the session.
func (r *rig) capture(e memory.Exchange) {
	r.t.Helper()
	r.now = r.now.Add(time.Second)
	e.ID, e.Project, e.Session, e.Created = memory.NewID(), r.session.Project, r.session.ID, r.now
	r.check(r.store.SaveExchange(e))
	drafts, err := rules.New(r.store).Extract(distill.Input{Session: r.session, Exchanges: []memory.Exchange{e}})
	r.check(err)
	_, err = distill.Save(r.store, r.session, drafts)
	r.check(err)
	r.check(r.Plan(r.session.ID, false))
}

// earlier stores a memory from before the session.
func (r *rig) earlier(m memory.Memory) memory.Memory {
	m.Project = r.session.Project
	return storetest.Memory(r.t, r.store, m)
}

// answer sets what the model says. A memory is a fact from e1, unless it says otherwise.
func (r *rig) answer(memories ...answerMemory) {
	r.t.Helper()
	for i := range memories {
		memories[i].Kind = cmp.Or(memories[i].Kind, memory.Fact)
		if memories[i].Sources == nil {
			memories[i].Sources = []string{"e1"}
		}
	}
	text, err := json.Marshal(answer{Memories: append([]answerMemory{}, memories...)})
	r.check(err)
	r.api.Always(testkit.Turn{Text: string(text)})
}

// drain distills the session now, and returns where that leaves it.
func (r *rig) drain() store.Distillation {
	r.t.Helper()
	_, err := r.Drain(r.t.Context())
	r.check(err)
	job, err := r.store.Distillation(r.session.ID)
	r.check(err)
	return job
}

// wantActive compares the active memories, each as "origin kind: body", in any order.
func (r *rig) wantActive(want ...string) {
	r.t.Helper()
	active, err := r.store.Memories(memory.Filter{State: memory.Active})
	r.check(err)
	var got []string
	for _, m := range active {
		got = append(got, fmt.Sprintf("%s %s: %s", m.Origin, m.Kind, m.Body))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		r.t.Errorf("got  %q\nwant %q", got, want)
	}
}

// shown returns one field of the input of each call, by its path.
func (r *rig) shown(path string) (calls [][]string) {
	for _, request := range r.api.Requests() {
		var values []string
		for _, value := range gjson.Get(gjson.Get(request, "messages.1.content").Str, path).Array() {
			values = append(values, value.Str)
		}
		calls = append(calls, values)
	}
	return calls
}

// nextSession starts another session of the project.
func (r *rig) nextSession() {
	r.t.Helper()
	r.session.ID += "s"
	r.check(r.store.SaveSession(r.session))
}

// only returns the one active memory of a kind.
func (r *rig) only(kind memory.Kind) memory.Memory {
	r.t.Helper()
	found, err := r.store.Memories(memory.Filter{State: memory.Active, Kind: kind})
	if err != nil || len(found) != 1 {
		r.t.Fatalf("want one %s, got %+v, %v", kind, found, err)
	}
	return found[0]
}
