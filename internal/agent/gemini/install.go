package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
	"jiyi/internal/i18n"
)

const hookName = "jiyi"

var syntax = settings.JSON{Comments: true}

// Present implements agent.Installer.
func (Adapter) Present() bool { return agent.Present("gemini", settingsPath()) }

// Install implements agent.Installer.
func (Adapter) Install(p agent.Program) error { return settings.Install(edit(p)) }

// Uninstall implements agent.Installer.
func (Adapter) Uninstall(p agent.Program) error { return settings.Uninstall(edit(p)) }

// Check implements agent.Installer.
func (Adapter) Check(p agent.Program, folder string) (agent.Installation, error) {
	text, err := settings.Read(settingsPath(), syntax)
	found := hooks(p).Installation(settingsPath(), text)
	found.Server, found.Blockers = settings.Server(text), turnedOff(settingsPath())
	if folder == "" {
		return found, err
	}
	found.Blockers = append(found.Blockers, turnedOff(projectSettingsPath(folder))...)
	if settings.Get(text, "security.folderTrust.enabled").Type != gjson.False && !isTrusted(folder) {
		found.Blockers = append(found.Blockers, agent.Blocker{
			Problem: i18n.Messagef("Gemini CLI runs no hooks in %s, which you have not trusted.", folder),
			Remedy:  i18n.Messagef("Start `gemini` there and trust the folder when it asks, or type /permissions."),
		})
	}
	return found, err
}

func edit(p agent.Program) settings.Edit {
	h := hooks(p)
	return settings.Edit{
		Path: settingsPath(), Syntax: syntax,
		With:    func(text string) string { return settings.WithServer(h.With(text), p) },
		Without: func(text string) string { return settings.WithoutServer(h.Without(text)) },
	}
}

// hooks are guarded, since Gemini CLI blocks a prompt whose hook cannot be run.
func hooks(p agent.Program) settings.Hooks {
	const timeout = 5000 // milliseconds
	handler := settings.Handler{Name: hookName, Type: "command", Command: settings.GuardedCommand(p, memory.Gemini, runtime.GOOS), Timeout: timeout}
	return settings.Hooks{
		Binary:  p.Binary,
		Events:  []string{"SessionStart", "BeforeAgent", "AfterTool", "AfterAgent", "SessionEnd"},
		Handler: func(string) settings.Handler { return handler },
	}
}

// turnedOff returns a blocker if a settings file turns jiyi's hooks off.
func turnedOff(path string) []agent.Blocker {
	text, _ := agent.ReadText(path) // it need not exist
	switch config := settings.Get(text, "hooksConfig"); {
	case config.Get("enabled").Type == gjson.False:
		return []agent.Blocker{{Problem: i18n.Messagef("%s has all hooks turned off.", "Gemini CLI"), Remedy: i18n.Messagef("Remove %s from %s.", "hooksConfig.enabled", path)}}
	case config.Get(`disabled.#(=="` + hookName + `")`).Exists():
		return []agent.Blocker{{Problem: i18n.Messagef("Gemini CLI has jiyi's hooks turned off."), Remedy: i18n.Messagef("Remove %s from %s.", "hooksConfig.disabled", path)}}
	}
	return nil
}

// isTrusted applies the user's rules as the client does: the longest one that covers the folder decides.
func isTrusted(folder string) bool {
	if choice := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); choice == "true" || choice == "false" {
		return choice == "true"
	}
	rules, _ := agent.ReadText(cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), filepath.Join(configDir(), "trustedFolders.json")))
	longest, trusted := -1, false
	for rule, level := range settings.Get(rules, "").Map() {
		covered := rule
		if level.Str == "TRUST_PARENT" {
			covered = filepath.Dir(rule)
		}
		if inside, err := filepath.Rel(resolve(covered), resolve(folder)); err == nil && filepath.IsLocal(inside) && len(rule) > longest {
			longest, trusted = len(rule), level.Str == "TRUST_FOLDER" || level.Str == "TRUST_PARENT"
		}
	}
	return trusted
}

func resolve(path string) string {
	resolved, _ := filepath.EvalSymlinks(path) // a rule may name a folder that is gone
	return cmp.Or(resolved, path)
}
