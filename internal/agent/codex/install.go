package codex

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
)

func hooksPath() string  { return filepath.Join(ConfigDir(), "hooks.json") }
func configPath() string { return filepath.Join(ConfigDir(), "config.toml") }

// config is what jiyi reads of config.toml.
type config struct {
	Servers  map[string]server `toml:"mcp_servers"`
	Features struct {
		Hooks *bool `toml:"hooks"`
	} `toml:"features"`
	Hooks struct {
		State map[string]hookState `toml:"state"`
	} `toml:"hooks"`
}

type server struct {
	Command string            `toml:"command"`
	Args    []string          `toml:"args"`
	Env     map[string]string `toml:"env,inline,omitempty"`
}

func parseConfig(text string) (c config) {
	_ = toml.Unmarshal([]byte(text), &c) // the text is valid, and a value of another type counts as missing
	return c
}

// Present implements agent.Installer.
func (Adapter) Present() bool { return agent.Present("codex", configPath()) }

// Install implements agent.Installer.
func (Adapter) Install(p agent.Program) error { return settings.Install(edits(p)...) }

// Uninstall implements agent.Installer.
func (Adapter) Uninstall(p agent.Program) error { return settings.Uninstall(edits(p)...) }

// Check implements agent.Installer.
func (Adapter) Check(p agent.Program, _ string) (agent.Installation, error) {
	hooksText, err := settings.Read(hooksPath(), settings.JSON{})
	if err != nil {
		return agent.Installation{}, err
	}
	found := hooks(p).Installation(hooksPath(), hooksText)
	configText, err := settings.Read(configPath(), settings.TOML{})
	c := parseConfig(configText)
	found.Server = agent.Program{Binary: c.Servers["jiyi"].Command, Env: c.Servers["jiyi"].Env}
	found.Blockers = c.blockers(hooks(p), hooksText)
	return found, err
}

func edits(p agent.Program) []settings.Edit {
	h := hooks(p)
	return []settings.Edit{
		{Path: hooksPath(), Syntax: settings.JSON{}, With: h.With, Without: h.Without},
		{Path: configPath(), Syntax: settings.TOML{}, With: func(text string) string { return withServer(text, p) }, Without: withoutServer},
	}
}

// hooks returns the definitions that the user is asked to trust. Any change to one makes Codex ask again.
func hooks(p agent.Program) settings.Hooks {
	const (
		timeout      = 3      // seconds: above jiyi's own deadline, and the most that SessionEnd may have
		contextLimit = 20_000 // tokens; by default Codex cuts a reply at 10,000 bytes, where a block may have 10,000 characters
	)
	return settings.Hooks{
		Binary: p.Binary,
		Events: []string{"SessionStart", "UserPromptSubmit", "PostToolUse", "SubagentStart", "Stop", "Interrupt", "PreCompact", "SessionEnd"},
		Handler: func(event string) settings.Handler {
			h := settings.Handler{Type: "command", Command: settings.GuardedCommand(p, memory.Codex, runtime.GOOS), Timeout: timeout}
			if eventKinds[event].Injects() {
				h.ContextLimit = contextLimit
			}
			return h
		},
	}
}

func withServer(text string, p agent.Program) string {
	want, old := server{p.Binary, []string{"mcp"}, p.Env}, parseConfig(text).Servers["jiyi"]
	if old.Command == want.Command && slices.Equal(old.Args, want.Args) && maps.Equal(old.Env, want.Env) {
		return text
	}
	if text = withoutServer(text); text != "" {
		text = strings.TrimSuffix(text, "\n") + "\n\n"
	}
	entry, _ := toml.Marshal(want) // cannot fail for strings
	return text + "[mcp_servers.jiyi]\n" + string(entry)
}

func withoutServer(text string) string { return settings.RemoveTable(text, "mcp_servers", "jiyi") }
