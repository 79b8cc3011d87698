// Package gemini is the adapter for Gemini CLI.
package gemini

import (
	"cmp"
	"path/filepath"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
)

// Adapter is the agent.Adapter for Gemini CLI.
type Adapter struct{}

// Name implements agent.Adapter.
func (Adapter) Name() memory.Agent { return memory.Gemini }

func configDir() string {
	return filepath.Join(agent.FolderFromEnv("GEMINI_CLI_HOME", "~/"), ".gemini")
}

func settingsPath() string { return filepath.Join(configDir(), "settings.json") }

func projectSettingsPath(folder string) string {
	return filepath.Join(folder, ".gemini", "settings.json")
}

// ReadInstructions implements agent.InstructionFiles. Gemini CLI loads the user's file,
// and those between the repository's root and the session's folder, with their imports.
func (Adapter) ReadInstructions(files agent.FileSet, folder, _ string) []string {
	markdown := agent.NewMarkdown(files)
	for _, dir := range append([]string{configDir()}, files.FoldersFromRepository(folder)...) {
		for _, name := range instructionNames(files, folder) {
			markdown.Include(filepath.Join(dir, name))
		}
	}
	return markdown.Texts
}

// InstructionFile implements agent.InstructionFiles.
func (Adapter) InstructionFile(folder string) string {
	folder = cmp.Or(folder, configDir())
	return filepath.Join(folder, instructionNames(agent.FileSet{}, folder)[0])
}

// instructionNames returns GEMINI.md, or the names that the settings give in its place.
func instructionNames(files agent.FileSet, folder string) (names []string) {
	for _, path := range []string{projectSettingsPath(folder), settingsPath()} {
		for _, name := range settings.Get(files.Read(path), "context.fileName").Array() {
			if filepath.IsLocal(name.Str) { // a project's settings must not point jiyi at another file
				names = append(names, name.Str)
			}
		}
		if len(names) > 0 {
			return names
		}
	}
	return []string{"GEMINI.md"}
}
