package opencode

import (
	_ "embed" // for the plugin
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/atomicfile"
	"jiyi/internal/i18n"
)

// The plugin also registers the MCP server, so none of the user's files is edited.
//
//go:embed plugin.js
var pluginSource string

// programLine begins the line of the plugin that says how to run jiyi.
const programLine = "\nconst jiyi = "

type pluginProgram struct {
	Binary string            `json:"binary"`
	Hook   []string          `json:"hook"` // a binary and its arguments
	Env    map[string]string `json:"env,omitempty"`
}

func pluginPath() string { return filepath.Join(configDir(), "plugins", "jiyi.js") }

func pluginFor(p agent.Program) string {
	encoded, _ := json.Marshal(pluginProgram{p.Binary, p.HookCommand(memory.OpenCode), p.Env}) // cannot fail for strings
	return strings.Replace(pluginSource, programLine+"{}", programLine+string(encoded), 1)
}

// readPlugin returns the plugin's file and the program that it runs, which is blank
// if there is no file or jiyi did not write it.
func readPlugin() (text string, p agent.Program, err error) {
	text, err = agent.ReadText(pluginPath())
	if errors.Is(err, fs.ErrNotExist) {
		return "", p, nil
	}
	var found pluginProgram
	_, rest, _ := strings.Cut(text, programLine)
	_ = json.NewDecoder(strings.NewReader(rest)).Decode(&found) // another's file has no such line
	p = agent.Program{Binary: found.Binary, Env: found.Env}
	if len(found.Hook) > 0 && found.Hook[0] != found.Binary {
		p.HookBinary = found.Hook[0]
	}
	return text, p, err
}

// Present implements agent.Installer.
func (Adapter) Present() bool { return agent.Present("opencode", databasePath()) }

// Install implements agent.Installer.
func (Adapter) Install(p agent.Program) error {
	text, installed, err := readPlugin()
	if err != nil {
		return err
	}
	if text != "" && installed.Binary == "" {
		return memory.Errorf(memory.Conflict, "%s is not jiyi's file, and was left alone. Rename it, then try again.", pluginPath())
	}
	if err := os.MkdirAll(filepath.Dir(pluginPath()), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(pluginPath(), []byte(pluginFor(p)), 0o600)
}

// Uninstall implements agent.Installer.
func (Adapter) Uninstall(agent.Program) error {
	if _, installed, err := readPlugin(); err != nil || installed.Binary == "" {
		return err
	}
	return os.Remove(pluginPath())
}

// Check implements agent.Installer.
func (Adapter) Check(agent.Program, string) (agent.Installation, error) {
	text, installed, err := readPlugin()
	if installed.Binary == "" {
		return agent.Installation{HooksFile: pluginPath(), MissingEvents: []string{"plugin"}}, err
	}
	found := agent.Installation{HooksFile: pluginPath(), Hooks: []agent.Program{installed}, Server: installed}
	if text != pluginFor(installed) {
		found.Blockers = []agent.Blocker{{Problem: i18n.Messagef("%s was edited, or is from another version of jiyi.", pluginPath()), Remedy: i18n.Messagef("Run `jiyi init`.")}}
	}
	return found, err
}
