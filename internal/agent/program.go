package agent

import (
	"maps"
	"slices"

	"jiyi/core/memory"
)

// Program is how an agent runs jiyi.
type Program struct {
	Binary string
	Env    map[string]string
}

// envFlags are the flags of `jiyi hook` that stand for variables, since not every
// way to run a hook can set one.
var envFlags = map[string]string{"--home": "JIYI_HOME", "--cache": "JIYI_CACHE"}

// HookArgs returns the arguments with which an agent's hook runs the program.
func (p Program) HookArgs(name memory.Agent) []string {
	args := []string{"hook", "--agent", string(name)}
	for _, flag := range slices.Sorted(maps.Keys(envFlags)) {
		if value := p.Env[envFlags[flag]]; value != "" {
			args = append(args, flag, value)
		}
	}
	return args
}

// ParseHookArgs reads the arguments after "hook". It never fails, and returns
// those that it does not know. With no agent named, the hook is Claude Code's.
func ParseHookArgs(args []string) (name memory.Agent, env map[string]string, rest []string) {
	name, env = memory.ClaudeCode, map[string]string{}
	for i := 0; i < len(args); i++ {
		switch flag, hasValue := args[i], i+1 < len(args); {
		case flag == "--agent" && hasValue:
			i++
			name = memory.Agent(args[i])
		case envFlags[flag] != "" && hasValue:
			i++
			env[envFlags[flag]] = args[i]
		default:
			rest = append(rest, flag)
		}
	}
	return name, env, rest
}
