// Package codex is the adapter for Codex CLI.
package codex

import (
	"cmp"
	"path/filepath"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// Adapter is the agent.Adapter for Codex CLI.
type Adapter struct{}

// Name implements agent.Adapter.
func (Adapter) Name() memory.Agent { return memory.Codex }

// ConfigDir returns the absolute path of Codex's own folder.
func ConfigDir() string { return agent.FolderFromEnv("CODEX_HOME", "~/.codex") }

// ReadInstructions implements agent.InstructionFiles. Codex loads the user's file, and
// one from each folder between the repository's root and the session's.
func (Adapter) ReadInstructions(files agent.FileSet, folder, _ string) []string {
	const maxProjectBytes = 32 << 10
	texts, left := []string{readAgentsFile(files, ConfigDir())}, maxProjectBytes
	for _, dir := range files.FoldersFromRepository(folder) {
		text := readAgentsFile(files, dir)
		text = text[:min(len(text), left)]
		texts, left = append(texts, text), left-len(text)
	}
	return texts
}

func readAgentsFile(files agent.FileSet, dir string) string {
	return cmp.Or(files.Read(filepath.Join(dir, "AGENTS.override.md")), files.Read(filepath.Join(dir, "AGENTS.md")))
}

// InstructionFile implements agent.InstructionFiles.
func (Adapter) InstructionFile(folder string) string {
	folder = cmp.Or(folder, ConfigDir())
	return cmp.Or(agent.FirstExisting(filepath.Join(folder, "AGENTS.override.md")), filepath.Join(folder, "AGENTS.md"))
}
