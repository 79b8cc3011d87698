package claudecode

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/internal/agent"
	"jiyi/internal/i18n"

	"github.com/kballard/go-shellquote"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

const (
	hookTimeout = 5 // seconds: above jiyi's own deadline, and the 1.5 that SessionEnd gets by default
	serverKey   = "mcpServers.jiyi"
)

// events are the hook events that jiyi registers for.
var events = []string{"SessionStart", "UserPromptSubmit", "Stop", "PreCompact", "SessionEnd"}

type program agent.Program

// Install implements agent.Installer.
func (Adapter) Install(jiyi agent.Program) error {
	p := program(jiyi)
	settings, servers, err := readBoth()
	if err != nil {
		return err
	}
	if err := settings.add(p.withHooks(settings.json), p.withoutHooks); err != nil {
		return err
	}
	return servers.add(p.withServer(servers.json), withoutServer)
}

// Uninstall implements agent.Installer.
func (Adapter) Uninstall(jiyi agent.Program) error {
	p := program(jiyi)
	settings, servers, err := readBoth()
	if err != nil {
		return err
	}
	if err := settings.remove(p.withoutHooks, p.withHooks); err != nil {
		return err
	}
	return servers.remove(withoutServer, p.withServer)
}

// Check implements agent.Installer.
func (Adapter) Check(jiyi agent.Program, _ string) (agent.Installation, error) {
	settings, servers, err := readBoth()
	found := agent.Installation{HooksFile: SettingsPath()}
	for _, event := range events {
		if handlers := program(jiyi).handlers(settings.json, event); len(handlers) > 0 {
			found.Hooks = append(found.Hooks, handlers[len(handlers)-1].program)
		} else {
			found.MissingEvents = append(found.MissingEvents, event)
		}
	}
	if gjson.Get(settings.json, "disableAllHooks").Bool() {
		found.Blockers = append(found.Blockers, agent.Blocker{
			Problem: i18n.Messagef("Claude Code has all hooks turned off."), Remedy: i18n.Messagef("Remove disableAllHooks from %s.", SettingsPath()),
		})
	}
	server := gjson.Get(servers.json, serverKey)
	found.Server = agent.Program{Binary: server.Get("command").Str, Env: map[string]string{}}
	for name, value := range server.Get("env").Map() {
		found.Server.Env[name] = value.Str
	}
	return found, err
}

func readBoth() (settings, servers jsonFile, err error) {
	if settings, err = readJSONFile(SettingsPath()); err == nil {
		servers, err = readJSONFile(serversPath())
	}
	return settings, servers, err
}

// command is the program's hook, for a shell.
func (p program) command() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		words = append(words, name+"="+shellquote.Join(p.Env[name]))
	}
	return strings.Join(append(words, shellquote.Join(filepath.ToSlash(p.Binary), "hook")), " ")
}

// handler is one of jiyi's hooks in a settings file.
type handler struct {
	group, path string // as gjson paths
	program     agent.Program
}

// handlers returns an event's hooks that run this program or another jiyi.
func (p program) handlers(settings, event string) []handler {
	var found []handler
	for g, group := range gjson.Get(settings, "hooks."+event).Array() {
		for h, hook := range group.Get("hooks").Array() {
			if runs, ok := p.parse(hook.Get("command").Str); ok {
				at := fmt.Sprintf("hooks.%s.%d", event, g)
				found = append(found, handler{at, fmt.Sprintf("%s.hooks.%d", at, h), runs})
			}
		}
	}
	return found
}

func (p program) parse(command string) (agent.Program, bool) {
	words, err := shellquote.Split(command)
	if err != nil || len(words) < 2 || words[len(words)-1] != "hook" {
		return agent.Program{}, false
	}
	found := agent.Program{Binary: words[len(words)-2], Env: map[string]string{}}
	for _, assignment := range words[:len(words)-2] {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return agent.Program{}, false
		}
		found.Env[name] = value
	}
	return found, strings.TrimSuffix(path.Base(found.Binary), ".exe") == "jiyi" || found.Binary == filepath.ToSlash(p.Binary)
}

func (p program) withHooks(settings string) string {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Timeout int    `json:"timeout"`
	}
	group, _ := json.Marshal(map[string][]hook{"hooks": {{"command", p.command(), hookTimeout}}})
	for _, event := range events {
		if found := p.handlers(settings, event); len(found) == 1 {
			settings, _ = sjson.Set(settings, found[0].path+".command", p.command())
			continue
		}
		settings, _ = sjson.SetRaw(p.withoutEvent(settings, event), "hooks."+event+".-1", string(group))
	}
	return settings
}

func (p program) withoutHooks(settings string) string {
	for _, event := range events {
		settings = p.withoutEvent(settings, event)
	}
	return settings
}

func (p program) withoutEvent(settings, event string) string {
	for _, h := range slices.Backward(p.handlers(settings, event)) {
		settings, _ = sjson.Delete(settings, h.path)
		if isEmpty(settings, h.group+".hooks") {
			settings, _ = sjson.Delete(settings, h.group)
		}
		settings = dropIfEmpty(dropIfEmpty(settings, "hooks."+event), "hooks")
	}
	return settings
}

func (p program) withServer(servers string) string {
	entry, _ := json.Marshal(struct {
		Type    string            `json:"type"`
		Command string            `json:"command"`
		Args    []string          `json:"args"`
		Env     map[string]string `json:"env,omitempty"`
	}{"stdio", p.Binary, []string{"mcp"}, p.Env})
	servers, _ = sjson.SetRaw(servers, serverKey, string(entry))
	return servers
}

func withoutServer(servers string) string {
	if !gjson.Get(servers, serverKey).Exists() {
		return servers
	}
	servers, _ = sjson.Delete(servers, serverKey)
	return dropIfEmpty(servers, "mcpServers")
}

func isEmpty(object, path string) bool {
	value := gjson.Get(object, path+"|@ugly").Raw
	return value == "[]" || value == "{}"
}

// dropIfEmpty, like every edit here, ignores sjson's error: that is only ever
// about a malformed path.
func dropIfEmpty(object, path string) string {
	if isEmpty(object, path) {
		object, _ = sjson.Delete(object, path)
	}
	return object
}
