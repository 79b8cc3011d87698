package llmextract

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/llm"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// after lets time pass and the background work run, and returns the calls so far.
func (r *rig) after(wait time.Duration) int {
	r.t.Helper()
	r.now = r.now.Add(wait)
	_, err := r.runNext(r.t.Context())
	r.check(err)
	return len(r.api.Requests())
}

func TestAnIdleSessionIsDistilledAndOnlyWhatIsNew(t *testing.T) {
	r := newRig(t)
	r.capture(memory.Exchange{Prompt: "one"})
	r.after(afterIdle - time.Minute)
	r.capture(memory.Exchange{Prompt: "two"})
	if calls := r.after(afterIdle - time.Minute); calls > 0 {
		t.Error("a session at work was distilled")
	}
	r.after(time.Minute)
	r.capture(memory.Exchange{Prompt: "three"})
	r.after(afterIdle)
	r.check(r.Plan(r.session.ID, true))
	r.after(afterEnd)
	if shown := fmt.Sprint(r.shown("exchanges.#.user")); shown != "[[one two] [three]]" {
		t.Errorf("the calls showed %s", shown)
	}
}

func TestAScriptsSessionAndAProjectWithCaptureOffCallNoModel(t *testing.T) {
	script := newRig(t)
	script.session.Attended = false
	script.check(script.store.SaveSession(script.session))
	script.capture(memory.Exchange{Prompt: decision})
	if _, err := script.Again(t.Context(), script.session); memory.CodeOf(err) != memory.Invalid || script.after(afterIdle) > 0 {
		t.Errorf("a script's session: %v", err)
	}

	off := newRig(t)
	off.capture(memory.Exchange{Prompt: decision})
	_, err := off.store.SaveProject(memory.Project{ID: off.session.Project, Name: "app", CaptureOff: true})
	if err != nil || off.after(afterIdle) > 0 {
		t.Errorf("with capture off: %v", err)
	}
}

func TestALongSessionIsSplitAndNothingIsCutOff(t *testing.T) {
	r := newRig(t)
	var prompts []string
	for i := range 40 {
		prompts = append(prompts, fmt.Sprint(i, strings.Repeat(" lorem ipsum", 300)))
		r.capture(memory.Exchange{Prompt: prompts[i]})
	}
	estimate, err := r.Estimate([]string{r.session.ID})
	r.check(err)
	r.drain()
	if calls := r.shown("exchanges.#.user"); len(calls) < 2 || len(calls) != estimate.Calls || !slices.Equal(slices.Concat(calls...), prompts) {
		t.Errorf("%d calls showed %d exchanges; the estimate was %+v", len(calls), len(slices.Concat(calls...)), estimate)
	}
}

func TestWhatIsTooLongForTheModelIsHalved(t *testing.T) {
	r := newRig(t)
	for _, prompt := range []string{decision, "two", "three"} {
		r.capture(memory.Exchange{Prompt: prompt})
	}
	tooLong := testkit.Turn{Status: 400, Text: "maximum context length exceeded"}
	r.api.Script(tooLong, tooLong)
	job := r.drain()
	calls := r.shown("exchanges.#.user")
	if job.Fault != string(llm.TooLong) || !slices.Equal(slices.Concat(calls[2:]...), []string{"two", "three"}) {
		t.Errorf("got %+v after %q", job, calls)
	}
	r.wantActive(byRules)
}

func TestBeingOfflineUsesUpNoRetriesAndNoCalls(t *testing.T) {
	r := newRig(t)
	r.check(r.config.SetAll(map[string]string{"distill.base_url": testkit.DeadURL(t), "distill.daily_calls": "3"}))
	r.capture(memory.Exchange{Prompt: decision})
	for range 10 {
		r.after(afterIdle)
	}
	if job := r.drain(); job.Fault != string(llm.Offline) {
		t.Fatalf("got %+v", job)
	}

	r.check(r.config.SetAll(map[string]string{"distill.base_url": r.api.URL + "/v1"}))
	r.api.Always(testkit.Turn{Status: 500})
	var calls []int
	for _, wait := range []time.Duration{5 * time.Minute, time.Minute, 4 * time.Minute, time.Hour, 48 * time.Hour} {
		calls = append(calls, r.after(wait))
	}
	if !slices.Equal(calls, []int{1, 1, 2, 3, 3}) {
		t.Errorf("the calls came as %v", calls)
	}
	r.wantActive(byRules)
}

func TestWhatTheCapHoldsBackGoesTheNextDay(t *testing.T) {
	r := newRig(t)
	r.check(r.config.SetAll(map[string]string{"distill.daily_calls": "1"}))
	for _, prompt := range []string{"one", "two"} {
		r.capture(memory.Exchange{Prompt: prompt})
		r.after(afterIdle)
	}
	if today, tomorrow := r.after(time.Hour), r.after(24*time.Hour); today != 1 || tomorrow != 2 {
		t.Errorf("%d calls by tonight, and %d by tomorrow", today, tomorrow)
	}
}

func TestDistillingAgainKeepsWhatIsTheSameAndReplacesTheRest(t *testing.T) {
	r := newRig(t)
	r.capture(memory.Exchange{Prompt: "hello"})
	queue, cache := answerMemory{Body: "The queue is NATS."}, answerMemory{Body: "Pages are cached at the edge."}
	r.answer(answerMemory{Body: "A slip of the model."}, cache, queue)
	r.drain()
	first, err := r.store.MemoryByBody(r.session.Project, queue.Body)
	r.check(err)

	r.answer(queue, cache)
	_, err = r.Again(t.Context(), r.session)
	r.check(err)
	r.wantActive("model fact: "+queue.Body, "model fact: "+cache.Body)
	if second, err := r.store.MemoryByBody(r.session.Project, queue.Body); err != nil || second.Version != first.Version {
		t.Errorf("%+v\nbecame %+v, %v", first, second, err)
	}
}
