package claudecode

import (
	"os"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
)

// HasOwnHook reports whether the user's settings run a jiyi for an event. The
// plugin's hook then does nothing, so that nothing is injected twice.
func HasOwnHook(event string) bool {
	text, _ := settings.Read(SettingsPath(), settings.JSON{}) // Claude Code ignores an invalid file too
	self, _ := os.Executable()
	return slices.ContainsFunc(settings.Hooks{Binary: self}.Find(text, event), func(h settings.FoundHandler) bool { return canRun(h.Program) })
}

// HasOwnServer is HasOwnHook for the MCP server.
func HasOwnServer() bool {
	text, _ := settings.Read(serversPath(), settings.JSON{}) // Claude Code ignores an invalid file too
	return canRun(settings.Server(text))
}

func canRun(p agent.Program) bool {
	return p.Binary != "" && p.MissingBinary() == ""
}

// hasPlugin reports whether settings enable jiyi's plugin, from whichever marketplace.
func hasPlugin(text string) bool {
	for name, enabled := range gjson.Get(text, "enabledPlugins").Map() {
		if strings.HasPrefix(name, "jiyi@") && enabled.Bool() {
			return true
		}
	}
	return false
}

// asQuickNote turns the plugin's remember command into the prompt that saves a note.
func asQuickNote(prompt string) (string, bool) {
	note, ok := strings.CutPrefix(strings.TrimSpace(prompt), "/jiyi:remember ")
	return "remember: " + strings.TrimSpace(note), ok
}
