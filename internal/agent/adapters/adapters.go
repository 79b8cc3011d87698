// Package adapters lists the agents that jiyi works with.
package adapters

import (
	"cmp"
	"path/filepath"
	"slices"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/agent/codex"
	"jiyi/internal/agent/gemini"
	"jiyi/internal/agent/opencode"
)

// All returns every adapter.
func All() []agent.Adapter {
	return []agent.Adapter{claudecode.Adapter{}, codex.Adapter{}, gemini.Adapter{}, opencode.Adapter{}}
}

// For returns an agent's adapter. No name means Claude Code, since the hooks and
// queued jobs of the first release have none.
func For(name memory.Agent) (agent.Adapter, error) {
	for _, adapter := range All() {
		if adapter.Name() == cmp.Or(name, memory.ClaudeCode) {
			return adapter, nil
		}
	}
	return nil, memory.Errorf(memory.Invalid, "%q is not an agent. Use claude, codex, gemini or opencode.", name)
}

// ReadHead reads the head of a transcript, whichever agent wrote it. It reports false
// if no adapter finds a main conversation there.
func ReadHead(path string) (agent.Head, bool, error) {
	for _, adapter := range slices.Backward(All()) { // OpenCode's paths are no files, and Claude Code's adapter may read a whole one
		if head, found, err := adapter.ReadHead(path); found || err != nil {
			return head, found, err
		}
	}
	return agent.Head{}, false, nil
}

// Stat describes a transcript of an agent, wherever it is now.
func Stat(name memory.Agent, path string) (agent.TranscriptInfo, error) {
	adapter, err := For(name)
	if err != nil {
		return agent.TranscriptInfo{}, err
	}
	return adapter.StatTranscript(path)
}

// TranscriptsIn returns the paths of the transcripts that a file may hold, going by its name.
func TranscriptsIn(file string) ([]string, error) {
	switch {
	case opencode.IsDatabase(file):
		return opencode.Transcripts(file)
	case filepath.Ext(file) == ".jsonl" || gemini.IsOldTranscript(file):
		return []string{file}, nil
	}
	return nil, nil
}

// HistoryPaths returns the places that hold any agent's past sessions.
func HistoryPaths() []string {
	var paths []string
	for _, adapter := range All() {
		paths = append(paths, adapter.HistoryPaths()...)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return agent.FirstExisting(path) == "" })
}
