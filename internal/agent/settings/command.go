package settings

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// What surrounds a hook's command so that it succeeds in silence, even if jiyi is gone.
const (
	posixGuard      = " 2>/dev/null || true"
	powerShellOpen  = "try { & "
	powerShellClose = " 2>$null } catch {}; exit 0"
)

// GuardedCommand returns a hook's command line for the shell of a system, such as
// "windows". Whatever happens to jiyi, the command exits with 0.
func GuardedCommand(p agent.Program, name memory.Agent, system string) string {
	words := append([]string{filepath.ToSlash(p.Binary)}, p.HookArgs(name)...)
	if system != "windows" {
		return shellquote.Join(words...) + posixGuard
	}
	for i, word := range words {
		words[i] = "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	return powerShellOpen + strings.Join(words, " ") + powerShellClose
}

// PlainCommand returns the command line of Claude Code's hook, for a POSIX shell.
func PlainCommand(p agent.Program) string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		words = append(words, name+"="+shellquote.Join(p.Env[name]))
	}
	return strings.Join(append(words, shellquote.Join(filepath.ToSlash(p.Binary), "hook")), " ")
}

// parseHandler returns the program that a handler runs, and reports whether that is
// a jiyi's hook and nothing more. binary is this jiyi, which may have another name.
func parseHandler(h Handler, binary string) (agent.Program, bool) {
	words := append([]string{h.Command}, h.Args...)
	if h.Args == nil {
		words = splitCommand(h.Command)
	}
	hook := slices.Index(words, "hook")
	if hook < 1 {
		return agent.Program{}, false
	}
	_, env, rest := agent.ParseHookArgs(words[hook+1:])
	for _, assignment := range words[:hook-1] {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return agent.Program{}, false
		}
		env[name] = value
	}
	runs := filepath.ToSlash(words[hook-1])
	isJiyi := strings.TrimSuffix(path.Base(runs), ".exe") == "jiyi" || runs == filepath.ToSlash(binary)
	return agent.Program{Binary: words[hook-1], Env: env}, isJiyi && len(rest) == 0
}

// splitCommand returns the words of a command line without its guard, or none if it is malformed.
func splitCommand(command string) []string {
	if inner, ok := strings.CutPrefix(command, powerShellOpen); ok {
		command = strings.ReplaceAll(strings.TrimSuffix(inner, powerShellClose), "''", `'\''`)
	}
	words, _ := shellquote.Split(strings.TrimSuffix(command, posixGuard))
	return words
}
