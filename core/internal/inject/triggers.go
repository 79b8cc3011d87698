package inject

import (
	"context"

	"jiyi/core/memory"
)

// A trigger is a kind of event at which a session can be given memories.
type trigger struct {
	recall func(*Injector, context.Context, request) (memory.Trial, error)
	budget func(request) int

	// frequent says that the event comes many times in a turn, so that it is
	// logged only when it is given something.
	frequent bool
}

var triggers = map[memory.Trigger]trigger{
	memory.OnStartup:  {recall: (*Injector).forStart, budget: startTokens},
	memory.OnResume:   {recall: (*Injector).forStart, budget: startTokens},
	memory.OnFork:     {recall: (*Injector).forStart, budget: startTokens},
	memory.OnClear:    {recall: (*Injector).forStart, budget: startTokens},
	memory.OnCompact:  {recall: (*Injector).forStart, budget: startTokens},
	memory.OnSubagent: {recall: (*Injector).forStart, budget: subagentTokens, frequent: true},
	memory.OnPrompt:   {recall: (*Injector).forPrompt, budget: promptTokens},
	memory.OnTool:     {recall: (*Injector).forCalls, budget: promptTokens, frequent: true},
}

func startTokens(r request) int    { return r.tuning.StartTokens }
func subagentTokens(r request) int { return r.settings.SubagentTokens }
func promptTokens(r request) int   { return r.tuning.PromptTokens }

// triggerOf returns a trigger's row. A name that is not in the table is taken for a
// new way to start a session, since the client passes those on as they are.
func triggerOf(name memory.Trigger) trigger {
	if t, found := triggers[name]; found {
		return t
	}
	return triggers[memory.OnStartup]
}
