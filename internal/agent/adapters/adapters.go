// Package adapters lists the agents that jiyi works with.
package adapters

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/claudecode"
)

// All returns every adapter.
func All() []agent.Adapter {
	return []agent.Adapter{claudecode.Adapter{}}
}

// For returns an agent's adapter. No name means Claude Code, since the hooks and
// queued jobs of the first release have none.
func For(name memory.Agent) (agent.Adapter, error) {
	for _, adapter := range All() {
		if adapter.Name() == cmp.Or(name, memory.ClaudeCode) {
			return adapter, nil
		}
	}
	return nil, memory.Errorf(memory.Invalid, "jiyi does not know the agent %q.", name)
}

// ReadHead reads the head of a transcript, whichever agent wrote it. It reports false
// if no adapter finds a main conversation there.
func ReadHead(path string) (agent.Head, bool, error) {
	for _, adapter := range slices.Backward(All()) { // Claude Code's records are the least distinctive
		if head, found, err := adapter.ReadHead(path); found || err != nil {
			return head, found, err
		}
	}
	return agent.Head{}, false, nil
}
