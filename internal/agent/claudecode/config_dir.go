package claudecode

import (
	"cmp"
	"os"
	"path/filepath"
)

// ConfigDir returns the absolute path of Claude Code's own folder.
func ConfigDir() string {
	dir, _ := filepath.Abs(expandHome(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), "~/.claude"))) // fails only without a working folder
	return dir
}
