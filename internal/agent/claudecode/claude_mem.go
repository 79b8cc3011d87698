package claudecode

import (
	"cmp"
	"os"
	"path/filepath"

	"jiyi/internal/agent"

	"github.com/tidwall/gjson"
)

// ClaudeMemDatabase returns where the claude-mem plugin keeps its database.
func ClaudeMemDatabase() string {
	const key = "CLAUDE_MEM_DATA_DIR"
	usual := agent.ExpandHome("~/.claude-mem")
	settings, _ := agent.ReadText(filepath.Join(usual, "settings.json")) // it need not exist
	return filepath.Join(agent.ExpandHome(cmp.Or(os.Getenv(key), gjson.Get(settings, key).Str, usual)), "claude-mem.db")
}
