// Package claudecode knows Claude Code's formats: hook payloads, transcripts,
// settings.json and auto memory. They change between versions of the client, so
// whatever is not recognised is ignored.
package claudecode

import (
	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// Adapter is the agent.Adapter for Claude Code.
type Adapter struct{}

// Name implements agent.Adapter.
func (Adapter) Name() memory.Agent { return memory.ClaudeCode }

// ConfigDir returns the absolute path of Claude Code's own folder.
func ConfigDir() string { return agent.FolderFromEnv("CLAUDE_CONFIG_DIR", "~/.claude") }
