package settings

import (
	"maps"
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
	words := p.HookCommand(name)
	words[0] = filepath.ToSlash(words[0])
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
	command := p.BareHookCommand()
	command[0] = filepath.ToSlash(command[0])
	return strings.Join(append(words, shellquote.Join(command...)), " ")
}

// parseHandler returns the program that a handler runs, and reports whether that is
// a jiyi's hook and nothing more. binary is this jiyi, which may have another name.
func parseHandler(h Handler, binary string) (agent.Program, bool) {
	words := append([]string{h.Command}, h.Args...)
	if h.Args == nil {
		words = splitCommand(h.Command)
	}
	assigned := map[string]string{}
	for len(words) > 0 {
		name, value, ok := strings.Cut(words[0], "=")
		if !ok || strings.ContainsAny(name, `/\`) { // a path may hold =
			break
		}
		assigned[name], words = value, words[1:]
	}
	p, ok := parseCommand(words, binary)
	if ok {
		maps.Copy(p.Env, assigned)
	}
	return p, ok
}

// parseCommand is parseHandler for a binary and its arguments.
func parseCommand(words []string, binary string) (p agent.Program, ok bool) {
	switch {
	case len(words) > 0 && agent.BinaryFor(words[0]) != "":
		p.Binary, p.HookBinary, words = agent.BinaryFor(words[0]), words[0], words[1:]
	case len(words) > 1 && words[1] == "hook" && (agent.HookBinaryFor(words[0]) != "" || filepath.ToSlash(words[0]) == filepath.ToSlash(binary)):
		p.Binary, words = words[0], words[2:]
	default:
		return p, false
	}
	_, p.Env, words = agent.ParseHookArgs(words)
	return p, len(words) == 0
}

// splitCommand returns the words of a command line without its guard, or none if it is malformed.
func splitCommand(command string) []string {
	if inner, ok := strings.CutPrefix(command, powerShellOpen); ok {
		command = strings.ReplaceAll(strings.TrimSuffix(inner, powerShellClose), "''", `'\''`)
	}
	words, _ := shellquote.Split(strings.TrimSuffix(command, posixGuard))
	return words
}
