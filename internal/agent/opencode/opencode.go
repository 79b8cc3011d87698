// Package opencode is the adapter for OpenCode. That agent has no hooks, so a plugin
// runs `jiyi hook` for it, and no transcript files, so sessions are read from its database.
package opencode

import (
	"cmp"
	"os"
	"path/filepath"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// Adapter is the agent.Adapter for OpenCode.
type Adapter struct{}

// Name implements agent.Adapter.
func (Adapter) Name() memory.Agent { return memory.OpenCode }

func configDir() string {
	return filepath.Join(agent.FolderFromEnv("XDG_CONFIG_HOME", "~/.config"), "opencode")
}

func databasePath() string {
	dataDir := filepath.Join(agent.FolderFromEnv("XDG_DATA_HOME", "~/.local/share"), "opencode")
	return agent.Absolute(cmp.Or(os.Getenv("OPENCODE_DB"), "opencode.db"), dataDir)
}

// ReadInstructions implements agent.InstructionFiles. OpenCode loads AGENTS.md, and
// CLAUDE.md only where there is none.
func (Adapter) ReadInstructions(files agent.FileSet, folder, _ string) []string {
	texts := []string{cmp.Or(files.Read(filepath.Join(configDir(), "AGENTS.md")), files.Read(agent.ExpandHome("~/.claude/CLAUDE.md")))}
	for _, name := range []string{"AGENTS.md", "CLAUDE.md"} {
		for _, dir := range files.FoldersFromRepository(folder) {
			if path := filepath.Join(dir, name); files.Watch(path) {
				texts = append(texts, files.Read(path))
			}
		}
		if len(texts) > 1 {
			break
		}
	}
	return texts
}

// InstructionFile implements agent.InstructionFiles. It creates no AGENTS.md beside
// a CLAUDE.md, which OpenCode would then stop loading.
func (Adapter) InstructionFile(folder string) string {
	own, fallback := filepath.Join(folder, "AGENTS.md"), filepath.Join(folder, "CLAUDE.md")
	if folder == "" {
		own, fallback = filepath.Join(configDir(), "AGENTS.md"), agent.ExpandHome("~/.claude/CLAUDE.md")
	}
	return cmp.Or(agent.FirstExisting(own, fallback), own)
}
