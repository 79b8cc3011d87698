package claudecode

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tidwall/gjson"
)

// ClaudeMemDatabase returns where the claude-mem plugin keeps its database.
func ClaudeMemDatabase() string {
	const key = "CLAUDE_MEM_DATA_DIR"
	usual := expandHome("~/.claude-mem")
	settings, _ := ReadText(filepath.Join(usual, "settings.json")) // it need not exist
	return filepath.Join(expandHome(cmp.Or(os.Getenv(key), gjson.Get(settings, key).Str, usual)), "claude-mem.db")
}
