package claudecode

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
	"jiyi/internal/i18n"
)

// events are the hook events that jiyi registers for.
var events = slices.Concat([]string{"SessionStart", "UserPromptSubmit", "Stop", "PreCompact", "SessionEnd"}, midTurnEvents)

// midTurnEvents are those that the first release did not register.
var midTurnEvents = []string{"PostToolBatch", "SubagentStart"}

// managedDir holds the settings that an administrator imposes.
var managedDir = cmp.Or(map[string]string{
	"darwin":  "/Library/Application Support/ClaudeCode",
	"windows": `C:\Program Files\ClaudeCode`,
}[runtime.GOOS], "/etc/claude-code")

// SettingsPath returns the file that holds the user's hooks.
func SettingsPath() string { return filepath.Join(ConfigDir(), "settings.json") }

// serversPath returns the file that holds the user's MCP servers.
func serversPath() string {
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		return filepath.Join(filepath.Dir(ConfigDir()), ".claude.json")
	}
	return filepath.Join(ConfigDir(), ".claude.json")
}

// Present implements agent.Installer.
func (Adapter) Present() bool {
	return agent.Present("claude", ConfigDir()) || os.Getenv("CLAUDE_CONFIG_DIR") != ""
}

// Install implements agent.Installer.
func (Adapter) Install(p agent.Program) error { return settings.Install(edits(p)...) }

// Uninstall implements agent.Installer.
func (Adapter) Uninstall(p agent.Program) error { return settings.Uninstall(edits(p)...) }

// Check implements agent.Installer.
func (Adapter) Check(p agent.Program, folder string) (agent.Installation, error) {
	text, err := settings.Read(SettingsPath(), settings.JSON{})
	if err != nil {
		return agent.Installation{}, err
	}
	servers, err := settings.Read(serversPath(), settings.JSON{})
	found := installedHooks(p, text)
	found.Server, found.Blockers = settings.Server(servers), blockers(folder)
	if found.Server.Binary == "" && hasPlugin(text) {
		found.Server = p
	}
	return found, err
}

// installedHooks returns the hooks in the text of the user's settings. The plugin supplies those that it lacks.
func installedHooks(p agent.Program, text string) agent.Installation {
	found := hooks(p, runtime.GOOS).Installation(SettingsPath(), text)
	missing := found.MissingEvents
	found.MissingEvents = nil
	for _, event := range missing {
		switch {
		case hasPlugin(text):
		case slices.Contains(midTurnEvents, event):
			found.MissingMidTurn = append(found.MissingMidTurn, event)
		default:
			found.MissingEvents = append(found.MissingEvents, event)
		}
	}
	return found
}

// lacksMidTurnHooks reports whether the user's settings have jiyi's hooks as the first release registered them.
func lacksMidTurnHooks() bool {
	text, _ := settings.Read(SettingsPath(), settings.JSON{}) // doctor reports a file that cannot be read
	found := installedHooks(agent.Program{}, text)
	return len(found.Hooks) > 0 && len(found.MissingMidTurn) == len(midTurnEvents)
}

func edits(p agent.Program) []settings.Edit {
	h := hooks(p, runtime.GOOS)
	return []settings.Edit{
		{Path: SettingsPath(), Syntax: settings.JSON{}, With: h.With, Without: h.Without},
		{Path: serversPath(), Syntax: settings.JSON{}, With: func(text string) string { return settings.WithServer(text, p) }, Without: settings.WithoutServer},
	}
}

// hooks returns the hooks for a system. On Windows the shell may be Bash or
// PowerShell, so they take the form that needs no shell.
func hooks(p agent.Program, system string) settings.Hooks {
	const timeout = 5 // seconds: above jiyi's own deadline, and the 1.5 that SessionEnd gets by default
	handler := settings.Handler{Type: "command", Command: settings.PlainCommand(p), Timeout: timeout}
	if system == "windows" {
		command := p.HookCommand(memory.ClaudeCode)
		handler.Command, handler.Args = command[0], command[1:]
	}
	return settings.Hooks{Binary: p.Binary, Events: events, Handler: func(string) settings.Handler { return handler }}
}

// blockers returns the setting, if any, that keeps the user's hooks from running in a folder.
func blockers(folder string) []agent.Blocker {
	managed, _ := filepath.Glob(filepath.Join(managedDir, "managed-settings.d", "*.json")) // the pattern is valid
	slices.Reverse(managed)                                                                // the last name wins
	managed = append(managed, filepath.Join(managedDir, "managed-settings.json"))
	for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
		if path, value := firstSetting(key, managed...); value.Bool() {
			return []agent.Blocker{{
				Problem: i18n.Messagef("Your organisation's settings keep Claude Code from running your hooks."),
				Remedy:  i18n.Messagef("Ask your administrator about %s in %s.", key, path),
			}}
		}
	}
	files := managed
	if folder != "" {
		files = append(files, filepath.Join(folder, ".claude", "settings.local.json"), filepath.Join(folder, ".claude", "settings.json"))
	}
	if path, value := firstSetting("disableAllHooks", append(files, SettingsPath())...); value.Bool() {
		return []agent.Blocker{{Problem: i18n.Messagef("%s has all hooks turned off.", "Claude Code"), Remedy: i18n.Messagef("Remove %s from %s.", "disableAllHooks", path)}}
	}
	return nil
}

// firstSetting returns the first of the files that has a key, and its value there.
func firstSetting(key string, paths ...string) (string, gjson.Result) {
	for _, path := range paths {
		text, _ := agent.ReadText(path) // most do not exist
		if value := gjson.Get(text, key); value.Exists() {
			return path, value
		}
	}
	return "", gjson.Result{}
}
