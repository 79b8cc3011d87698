package llmextract

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func (r *rig) job() store.Distillation {
	r.t.Helper()
	job, err := r.store.Distillation(r.session.ID)
	r.check(err)
	return job
}

// pauses lets the session fail so many times, and returns the pause after each.
func (r *rig) pauses(n int) (pauses []time.Duration) {
	r.t.Helper()
	for range n {
		r.after(r.job().Due.Sub(r.now))
		pauses = append(pauses, r.job().Due.Sub(r.now))
	}
	return pauses
}

func (r *rig) wantDistilled() {
	r.t.Helper()
	if job := r.job(); job.Fault != "" || !job.Due.IsZero() || len(job.Done) == 0 {
		r.t.Errorf("the session stands at %+v", job)
	}
}

// otherSessions adds sessions that are due with the rig's own.
func (r *rig) otherSessions(n int) {
	r.t.Helper()
	own := r.session
	for i := range n {
		r.session.ID = fmt.Sprint("other", i)
		r.check(r.store.SaveSession(r.session))
		r.capture(memory.Exchange{Prompt: r.session.ID})
	}
	r.session = own
}

func TestALimitIsWaitedOutHoweverLongItLasts(t *testing.T) {
	for _, turn := range []testkit.Turn{{Status: 429}, {Status: 429, Text: "insufficient_quota"}} {
		r := newRig(t)
		r.api.Always(turn)
		r.capture(memory.Exchange{Prompt: "one"})
		pauses := r.pauses(70)
		if today, err := r.store.Usage(""); pauses[0] != time.Minute || pauses[69] != time.Hour || today.Calls != 0 || err != nil {
			t.Errorf("the pauses were %v, and %d calls were counted (%v)", pauses, today.Calls, err)
		}

		r.answer()
		r.api.Script(testkit.Turn{Status: 500}) // the limit has left it all of its attempts
		r.pauses(2)
		r.wantDistilled()
	}
}

func TestRetryAfterSetsThePause(t *testing.T) {
	for _, c := range []struct {
		status int
		header string
		want   []time.Duration
	}{
		{429, "1", []time.Duration{time.Second, 2 * time.Second, 4 * time.Second}},
		{429, "432000", []time.Duration{120 * time.Hour}},
		{503, "20", []time.Duration{20 * time.Second, 20 * time.Second}},
	} {
		r := newRig(t)
		r.api.Always(testkit.Turn{Status: c.status, Header: map[string]string{"Retry-After": c.header}})
		r.capture(memory.Exchange{Prompt: "one"})
		if got := r.pauses(len(c.want)); !slices.Equal(got, c.want) {
			t.Errorf("%d with Retry-After %s paused for %v", c.status, c.header, got)
		}
	}
}

func TestOneRefusalHoldsAllSessionsAndOneSuccessFreesThem(t *testing.T) {
	r := newRig(t)
	r.api.Always(testkit.Turn{Status: 401})
	r.otherSessions(3)
	calls := r.after(afterIdle)
	if failed, err := r.store.FailedDistillations(); calls != 1 || len(failed) != 3 {
		t.Fatalf("%d calls left %+v, %v", calls, failed, err)
	}

	r.answer()
	r.capture(memory.Exchange{Prompt: "one"})
	r.after(afterIdle)
	calls = r.after(0)
	if failed, err := r.store.FailedDistillations(); calls != 4 || len(failed) != 0 {
		t.Errorf("%d calls left %+v, %v", calls, failed, err)
	}
}

func TestWaitingSessionsGoOnAtOnceWhenTheCauseIsFixed(t *testing.T) {
	for key, wrong := range map[string]func(*rig) string{
		"distill.base_url":    func(*rig) string { return testkit.DeadURL(t) },
		"distill.daily_calls": func(*rig) string { return "0" },
		"distill.model":       func(*rig) string { return "" },
		"distill.extra_body":  func(r *rig) string { r.api.Script(testkit.Turn{Text: "prose"}); return `{"seed":1}` },
	} {
		t.Run(key, func(t *testing.T) {
			r := newRig(t)
			settings, _ := r.config.Load()
			right, _ := settings.Get(key)
			r.check(r.config.Set(key, wrong(r)))
			r.capture(memory.Exchange{Prompt: "one"})
			calls := r.after(afterIdle)

			r.check(r.config.Set("recall.strictness", "60"))
			if wait, err := r.runNext(t.Context()); r.job().Fault == "" || len(r.api.Requests()) != calls || wait > setupPoll || err != nil {
				t.Fatalf("before the fix: %+v, looked at again in %v (%v)", r.job(), wait, err)
			}
			r.check(r.config.Set(key, right))
			r.after(0)
			r.wantDistilled()
		})
	}
}

func TestAnAnswerThatIsCutOffCostsOneCall(t *testing.T) {
	r := newRig(t)
	r.api.Always(testkit.Turn{Body: `{"choices":[{"message":{"content":"{"},"finish_reason":"length"}],"usage":{"prompt_tokens":100}}`})
	for i := range 12 {
		r.capture(memory.Exchange{Prompt: fmt.Sprint("request ", i)})
	}
	r.after(afterIdle)
	if calls := r.after(48 * time.Hour); calls != 1 || r.job().Fault != string(llm.OutputLimit) {
		t.Errorf("%d calls left %+v", calls, r.job())
	}
}

func TestNothingIsRetiredOnAnAnswerToATruncatedPrompt(t *testing.T) {
	r := newRig(t)
	r.capture(memory.Exchange{Prompt: decision, Answer: strings.Repeat("lorem ipsum ", 300)})
	before, err := r.store.Memories(memory.Filter{State: memory.Active})
	r.check(err)
	r.api.Always(testkit.Turn{Body: `{"choices":[{"message":{"content":"{\"memories\":[]}"}}],"usage":{"prompt_tokens":512}}`})
	job := r.drain()
	after, err := r.store.Memories(memory.Filter{State: memory.Active})
	if job.Fault != string(llm.TooLong) || len(job.Done) > 0 || len(before) == 0 || len(after) != len(before) || err != nil {
		t.Errorf("%d memories became %d, and the session stands at %+v (%v)", len(before), len(after), job, err)
	}
}
