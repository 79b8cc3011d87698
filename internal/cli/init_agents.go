package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
	"jiyi/internal/doctor"
)

// connectedAgent is what init did for one agent.
type connectedAgent struct {
	Agent     memory.Agent `json:"agent"`
	Hooks     string       `json:"hooks"`                // the file
	NextSteps []string     `json:"next_steps,omitempty"` // what the user must do before the hooks run
}

// agentsFlag adds --agent, which takes a list of names.
func agentsFlag(cmd *cobra.Command, names *[]string, usage string) {
	var choices []string
	for _, name := range memory.Agents() {
		choices = append(choices, string(name))
	}
	cmd.Flags().StringSliceVar(names, "agent", nil, usage+": "+strings.Join(choices, ","))
	_ = cmd.RegisterFlagCompletionFunc("agent", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// namedAgents returns the adapters of --agent, each once.
func namedAgents(names []string) ([]agent.Adapter, error) {
	var named []agent.Adapter
	for _, name := range names {
		adapter, err := adapters.For(memory.Agent(strings.TrimSpace(name)))
		if err != nil {
			return nil, err
		}
		if !slices.Contains(named, adapter) {
			named = append(named, adapter)
		}
	}
	return named, nil
}

// chooseAgents returns the agents that are named, or else those on this machine.
// If it finds several, it asks about each. If it finds none, it takes Claude Code.
func (a *app) chooseAgents(names []string) ([]agent.Adapter, error) {
	if len(names) > 0 {
		return namedAgents(names)
	}
	present := slices.DeleteFunc(adapters.All(), func(adapter agent.Adapter) bool {
		return !adapter.Present() && !doctor.IsConnected(a.home, adapter)
	})
	if len(present) == 0 {
		return namedAgents([]string{string(memory.ClaudeCode)})
	}
	if len(present) == 1 || !a.interactive() {
		return present, nil
	}
	var chosen []agent.Adapter
	for _, adapter := range present {
		agreed, err := a.askYesNo(a.lang.T("Connect %s?", adapter.Name().Title()), true)
		if err != nil {
			return nil, err
		}
		if agreed {
			chosen = append(chosen, adapter)
		}
	}
	return chosen, nil
}

// connectAgents installs jiyi in each agent. One that fails does not hold up the others.
func (a *app) connectAgents(chosen []agent.Adapter) (connected []connectedAgent, err error) {
	program := doctor.ThisProgram(a.home)
	for _, adapter := range chosen {
		if cause := adapter.Install(program); cause != nil {
			err = cmp.Or(err, cause)
			continue
		}
		found, cause := adapter.Check(program, "")
		err = cmp.Or(err, cause)
		done := connectedAgent{Agent: adapter.Name(), Hooks: found.HooksFile}
		for _, blocker := range found.Blockers {
			done.NextSteps = append(done.NextSteps, a.lang.Error(blocker.Problem)+" "+a.lang.Error(blocker.Remedy))
		}
		if adapter.Name() == memory.Gemini {
			done.NextSteps = append(done.NextSteps, a.lang.T("Gemini CLI runs hooks only in folders that you have trusted. It asks when you start it in a new one."))
		}
		connected = append(connected, done)
	}
	return connected, err
}

func printNextSteps(connected []connectedAgent) {
	for _, done := range connected {
		for _, step := range done.NextSteps {
			fmt.Println(accent("→ " + printable(step)))
		}
	}
}
