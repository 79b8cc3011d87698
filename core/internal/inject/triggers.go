package inject

import (
	"context"

	"jiyi/core/memory"
)

// A trigger is a kind of event at which a session can be given memories.
type trigger struct {
	recall func(*Injector, context.Context, request) (memory.Trial, error)
	budget func(memory.Tuning) int
}

var triggers = map[memory.Trigger]trigger{
	memory.OnStartup: {recall: (*Injector).forStart, budget: startTokens},
	memory.OnResume:  {recall: (*Injector).forStart, budget: startTokens},
	memory.OnFork:    {recall: (*Injector).forStart, budget: startTokens},
	memory.OnClear:   {recall: (*Injector).forStart, budget: startTokens},
	memory.OnCompact: {recall: (*Injector).forStart, budget: startTokens},
	memory.OnPrompt:  {recall: (*Injector).forPrompt, budget: promptTokens},
}

func startTokens(t memory.Tuning) int  { return t.StartTokens }
func promptTokens(t memory.Tuning) int { return t.PromptTokens }

// triggerOf returns a trigger's row. A name that is not in the table is taken for a
// new way to start a session, since the client passes those on as they are.
func triggerOf(name memory.Trigger) trigger {
	if t, found := triggers[name]; found {
		return t
	}
	return triggers[memory.OnStartup]
}
