package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func TestAnAgentIsGivenAMemoryInEachWay(t *testing.T) {
	testkit.FullOnly(t)
	const (
		port    = "The staging database listens on port 6543."
		cure    = "`./gen-proto` fails: ./gen-proto: No such file or directory. What worked: go tool buf generate"
		pitfall = "invoice.go keeps totals as int64 cents, so never round them through a float."
		holiday = "The warehouse in Suzhou is closed on Mondays."
	)
	for _, name := range otherAgents {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).connectedClient(name)
			for body, kind := range map[string]string{port: "fact", cure: "fix", pitfall: "fact", holiday: "fact"} {
				c.pipe(`{"kind":"`+kind+`","body":`+quote(body)+`}`, "import", "-")
			}
			c.run("config", "set", "inject.start_tokens", "0")
			wantIn(t, c.say("Which port does the staging database listen on?", nil).given(), port)

			invoice := c.write("code/app/invoice.go", "package billing\n")
			c.say("Go on.", []testkit.Turn{c.shell("./gen-proto"), c.read(invoice), c.search("warehouse"), {Text: "Done."}})
			requests := c.api.Requests()
			if len(requests) != 4 {
				t.Fatalf("%d requests", len(requests))
			}
			for i, want := range []string{cure, pitfall, holiday} {
				wantNotIn(t, requests[i], want)
				wantIn(t, requests[i+1], want)
			}
			wantNotIn(t, fmt.Sprint(c.storedExchanges()), "buf generate", "int64", "Suzhou", "6543")
		})
	}
}

// Gemini CLI has no hook for a subagent's start.
func TestAnAgentsSubagentIsBriefedAndItsTaskIsNoPrompt(t *testing.T) {
	testkit.FullOnly(t)
	const wish, task = "Write commit messages in English.", "Look around the repository."
	for name, turns := range map[memory.Agent][]testkit.Turn{
		memory.Codex: {
			{Tool: "collaboration.spawn_agent", Input: `{"task_name":"look","fork_turns":"none","message":"` + task + `"}`},
			{Tool: "collaboration.wait_agent", Input: `{}`},
		},
		memory.OpenCode: {{Tool: "task", Input: `{"description":"look","prompt":"` + task + `","subagent_type":"general"}`}},
	} {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).connectedClient(name)
			c.run("add", "--kind", "preference", wish)
			c.say("Hand this to a helper.", turns)
			ofSubagent := slices.DeleteFunc(slices.Clone(c.api.Requests()), func(r string) bool { return strings.Contains(r, "Hand this to") })
			wantIn(t, strings.Join(ofSubagent, "\n"), task, wish)
			if stored := c.storedExchanges(); len(stored) != 1 || stored[0].Prompt != "Hand this to a helper." {
				t.Errorf("stored %+v", stored)
			}
		})
	}
}

func TestAnAgentIsBriefedAgainAfterACompaction(t *testing.T) {
	testkit.FullOnly(t)
	const note = "Deploys go through the host named heron."
	for _, name := range otherAgents {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).connectedClient(name)
			c.run("add", note)
			filling := c.shell("echo working")
			filling.FullContext = true
			turns := []testkit.Turn{filling, {Text: "The first part is done."}}
			if name == memory.Codex { // the mock cannot tell its request for a summary from the others
				turns = slices.Insert(turns, 1, testkit.Turn{Text: testkit.Summary})
			}
			wantIn(t, c.say("Make a plan.", answer("There are two parts.")).given(), note)
			c.say("Do the first part.", turns, c.resume...)
			wantIn(t, c.lastRequest(), testkit.Summary)

			c.say("Do the second part.", answer("The second part is done."), c.resume...)
			if times := strings.Count(c.lastRequest(), note); times != 1 {
				t.Errorf("the model has the note %d times", times)
			}
			var got []string
			for _, e := range c.storedExchanges() {
				got = append(got, e.Prompt+" → "+e.Answer)
			}
			want := []string{"Make a plan. → There are two parts.", "Do the first part. → The first part is done.", "Do the second part. → The second part is done."}
			if !slices.Equal(got, want) {
				t.Errorf("stored %q", got)
			}
		})
	}
}
