package e2e

import (
	"fmt"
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
	forOtherAgents(t, func(t *testing.T, name memory.Agent) {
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

// Gemini CLI has no hook for a subagent's start.
func TestAnAgentsSubagentIsBriefedAndItsTaskIsNoPrompt(t *testing.T) {
	testkit.FullOnly(t)
	const wish, task = "Write commit messages in English.", "Look around the repository."
	for name, turns := range map[memory.Agent][]testkit.Turn{
		memory.OpenCode: {{Tool: "task", Input: `{"description":"look","prompt":"` + task + `","subagent_type":"general"}`}},
	} {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).connectedClient(name)
			c.run("add", "--kind", "preference", wish)
			c.say("Hand this to a helper.", turns)
			var ofSubagent string
			for _, request := range c.api.Requests() {
				if !strings.Contains(request, "Hand this to") {
					ofSubagent += request
				}
			}
			wantIn(t, ofSubagent, task, wish)
			if stored := c.storedExchanges(); len(stored) != 1 || stored[0].Prompt != "Hand this to a helper." {
				t.Errorf("stored %+v", stored)
			}
		})
	}
}
