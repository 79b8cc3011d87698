package capture

import (
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/distill"
	"jiyi/core/memory"
)

// scriptedExtractor makes a fact of each prompt that begins with "fact:", and a
// progress note of all prompts. Tests of capture then do not depend on the rules' wording.
type scriptedExtractor struct{}

func (scriptedExtractor) Extract(in distill.Input) ([]distill.Candidate, error) {
	var found []distill.Candidate
	progress := memory.Memory{Kind: memory.Progress, Title: "Work", Origin: memory.ByRules}
	for i, e := range in.Exchanges {
		progress.Body, progress.Sources = progress.Body+e.Prompt+"\n", []string{in.Exchanges[0].ID}
		if body, ok := strings.CutPrefix(e.Prompt, "fact: "); ok && i >= in.FirstNew {
			found = append(found, distill.Candidate{Memory: memory.Memory{
				ID: distill.ID(e.ID), Kind: memory.Fact, Body: body, Origin: memory.ByRules,
				Sources: []string{e.ID}, Created: e.Created, Updated: e.Created,
			}})
		}
	}
	return append(found, distill.Candidate{Memory: progress}), nil
}

func newScriptedRig(t *testing.T) *rig {
	t.Helper()
	r := newRig(t)
	r.extractor = scriptedExtractor{}
	return r
}

// wantActive checks the bodies of the active memories of a kind.
func (r *rig) wantActive(kind memory.Kind, want ...string) {
	r.tb.Helper()
	var got []string
	for _, m := range r.memories(kind) {
		if m.State == memory.Active {
			got = append(got, m.Body)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		r.tb.Errorf("the active memories of kind %s are %q, want %q", kind, got, want)
	}
}

func (c *chat) wantPrompts(want ...string) {
	c.rig.tb.Helper()
	var got []string
	for _, e := range c.exchanges() {
		got = append(got, e.Prompt)
	}
	if !slices.Equal(got, want) {
		c.rig.tb.Errorf("session %s has the prompts %q, want %q", c.id, got, want)
	}
}

func TestARewoundTurnYieldsNothing(t *testing.T) {
	for name, capturedBefore := range map[string]bool{"captured before": true, "read at once": false} {
		t.Run(name, func(t *testing.T) {
			r := newScriptedRig(t)
			c := r.chat("a").user("fact: invoices are monthly").assistant("OK.")
			c.user("fact: the queue is Kafka").assistant("OK.").user("add a consumer").assistant("Done.")
			if capturedBefore {
				c.stop()
			}
			report := c.after("a-2").user("add a cron job").assistant("Done.").stop()

			c.wantPrompts("fact: invoices are monthly", "add a cron job")
			r.wantActive(memory.Fact, "invoices are monthly")
			r.wantActive(memory.Progress, "fact: invoices are monthly\nadd a cron job\n")
			if report.Skipped[memory.SkipRewound] != 2 {
				t.Errorf("got %+v", report)
			}
		})
	}
}

func TestProgressIsRewrittenWhenNoPromptFollowsARewind(t *testing.T) {
	r := newScriptedRig(t)
	c := r.chat("a").user("add the export").assistant("Done.").user("drop the table").assistant("Done.")
	c.stop()
	c.after("a-2").user("<bash-input>ls</bash-input>").assistant("Three files.").stop()
	r.wantActive(memory.Progress, "add the export\n")
	if got := c.exchanges(); len(got) != 1 || got[0].Answer != "Done." {
		t.Errorf("got %+v", got)
	}
}

func TestWhatIsSaidAgainAfterARewindIsKept(t *testing.T) {
	r := newScriptedRig(t)
	c := r.chat("a").user("hello").assistant("Hello.").user("fact: the queue is Kafka").assistant("OK.")
	c.stop()
	c.after("a-2").user("fact: the queue is Kafka").stop()
	r.wantActive(memory.Fact, "the queue is Kafka")
}

func TestARewindAndTheMemoriesAroundIt(t *testing.T) {
	const fact = "the queue is Kafka"
	id := distill.ID("a-3")
	save := func(r *rig, m memory.Memory, by memory.Origin) {
		_, err := r.store.SaveMemory(m, by)
		r.check(err)
	}
	for name, test := range map[string]struct {
		meanwhile func(r *rig, m memory.Memory)
		want      []string
	}{
		"one that the user pinned stays": {
			func(r *rig, m memory.Memory) { m.Pinned = true; save(r, m, memory.ByUser) },
			[]string{fact},
		},
		"one that a later session repeated stays": {
			func(r *rig, _ memory.Memory) { r.chat("b").user("fact: " + fact).stop() },
			[]string{fact},
		},
		"one that it superseded is back": {
			func(r *rig, m memory.Memory) {
				save(r, memory.Memory{Project: m.Project, Kind: memory.Fact, Body: "we poll a table", State: memory.Superseded, SupersededBy: id}, memory.ByTidy)
			},
			[]string{"we poll a table"},
		},
		"one that it rewrote has its earlier text": {
			func(r *rig, m memory.Memory) {
				m.ID, m.Title, m.Body, m.Sources = "earlier", "", "exports are slow", []string{"a-1"}
				save(r, m, memory.ByRules)
				m.Body, m.Sources = "exports are slow because of Kafka", []string{"a-1", "a-3"}
				save(r, m, memory.ByRules)
			},
			[]string{"exports are slow"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newScriptedRig(t)
			c := r.chat("a").user("hello").assistant("Hello.").user("fact: " + fact).assistant("OK.")
			c.stop()
			test.meanwhile(r, r.only(memory.Fact))
			c.after("a-2").user("never mind").stop()
			r.wantActive(memory.Fact, test.want...)
			if citing, err := r.store.Citing([]string{"a-3"}); err != nil || len(citing) > 0 {
				t.Errorf("still citing the rewound exchange: %+v, %v", citing, err)
			}
		})
	}
}

func TestASecondTerminalsBranchIsRestored(t *testing.T) {
	r := newScriptedRig(t)
	c := r.chat("a").user("hello").assistant("Hello.").user("fact: the queue is Kafka").assistant("OK.")
	c.stop()
	c.after("a-2").user("in the second").assistant("OK.").stop()
	c.after("a-4").user("in the first").assistant("OK.").stop()
	c.after("a-6").user("in the second again").assistant("OK.").stop()
	c.wantPrompts("hello", "fact: the queue is Kafka", "in the second", "in the first", "in the second again")
	r.wantActive(memory.Fact, "the queue is Kafka")
}

func TestARewindInAForkLeavesItsParentAlone(t *testing.T) {
	r := newScriptedRig(t)
	parent := r.chat("a").user("hello").assistant("Hello.").user("fact: the queue is Kafka").assistant("OK.")
	parent.stop()
	fork := r.chat("b").write(strings.ReplaceAll(parent.text(), `"sessionId":"a"`, `"sessionId":"b"`))
	fork.after("a-2").user("try polling").stop()
	parent.wantPrompts("hello", "fact: the queue is Kafka")
	fork.wantPrompts("try polling")
	r.wantActive(memory.Fact, "the queue is Kafka")
}

func TestAForksAnswerToTheOpenPromptIsKept(t *testing.T) {
	for name, inOneRead := range map[string]bool{"in one read": true, "in a later read": false} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			parent := r.chat("a").user("hello").user("why is the export slow?").assistant("Let me look.").edit("a.go")
			parent.stop()
			fork := r.chat("b").write(parent.text()).after(parent.parent)
			if !inOneRead {
				fork.stop()
				parent.wantPrompts("hello", "why is the export slow?")
			}
			fork.edit("b.go").assistant("It lacks an index.").stop()
			fork.assistant("I added one.").user("thanks").stop()

			parent.wantPrompts("hello")
			got := fork.exchanges()
			if len(got) != 2 || got[0].ID != "a-2" || got[0].Answer != "It lacks an index.\n\nI added one." ||
				!slices.Equal(got[0].Notes, []string{"Let me look."}) || !slices.Equal(got[0].Files, []string{"a.go", "b.go"}) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAPastedBlockOfMemoriesIsNotCaptured(t *testing.T) {
	const block = "<jiyi-memory>\n- [abcdefgh, 2026-03-01, note] Remember that we always deploy with Nomad.\n</jiyi-memory>"
	c := newRig(t).chat("a").user("is this right?\n" + block).assistant("Yes.").user(block).assistant("Noted.")
	c.stop()
	got := c.exchanges()
	if len(got) != 2 || strings.Contains(got[0].Prompt+got[1].Prompt, "Nomad") || !strings.HasPrefix(got[0].Prompt, "is this right?") || got[0].Answer != "Yes." {
		t.Errorf("got %+v", got)
	}
	if AsksToRemember("look at this. " + strings.ReplaceAll(block, "] ", "] Deploys. ")) {
		t.Error("the block counts as a request to remember")
	}
}
