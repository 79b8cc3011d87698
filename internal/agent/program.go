package agent

import (
	"maps"
	"os/exec"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// Program is how an agent runs jiyi.
type Program struct {
	Binary     string
	HookBinary string // the jiyi-hook beside Binary, if hooks run that in place of `jiyi hook`
	Env        map[string]string
}

// The names of the two programs.
const (
	binaryName     = "jiyi"
	hookBinaryName = "jiyi-hook"
)

// HookBinaryFor returns where the jiyi-hook of a jiyi would be. It returns "" for a jiyi
// under another name, which jiyi-hook would not find.
func HookBinaryFor(binary string) string { return sibling(binary, binaryName, hookBinaryName) }

// BinaryFor returns the jiyi that a jiyi-hook starts, or "" for any other program.
func BinaryFor(hookBinary string) string { return sibling(hookBinary, hookBinaryName, binaryName) }

// sibling replaces the program's name in a path of any system. It returns "" if the name is not from.
func sibling(path, from, to string) string {
	start := strings.LastIndexAny(path, `/\`) + 1
	if strings.TrimSuffix(path[start:], ".exe") != from {
		return ""
	}
	return path[:start] + to + path[start+len(from):]
}

// MissingBinary returns the program's binary that cannot be run, or "" if there is none.
func (p Program) MissingBinary() string {
	for _, binary := range []string{p.Binary, p.HookBinary} {
		if _, err := exec.LookPath(binary); binary != "" && err != nil {
			return binary
		}
	}
	return ""
}

// envFlags are the flags of `jiyi hook` that stand for variables, since not every
// way to run a hook can set one.
var envFlags = map[string]string{"--home": "JIYI_HOME", "--cache": "JIYI_CACHE"}

// BareHookCommand returns the binary and the arguments that run a hook, without any flag.
func (p Program) BareHookCommand() []string {
	if p.HookBinary != "" {
		return []string{p.HookBinary}
	}
	return []string{p.Binary, "hook"}
}

// HookCommand returns the binary and the arguments that run an agent's hook.
func (p Program) HookCommand(name memory.Agent) []string {
	args := append(p.BareHookCommand(), "--agent", string(name))
	for _, flag := range slices.Sorted(maps.Keys(envFlags)) {
		if value := p.Env[envFlags[flag]]; value != "" {
			args = append(args, flag, value)
		}
	}
	return args
}

// ParseHookArgs reads the flags of a hook's command. It never fails, and returns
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
