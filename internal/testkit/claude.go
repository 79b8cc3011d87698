package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// ClaudeCode returns the real client, which `make test` installs from npm. No
// test may run any other, nor this one without a MockAPI and scratch folders.
func ClaudeCode(tb testing.TB) string {
	tb.Helper()
	return npmClient(tb, "claude", "2.1.358")
}

// BinDir returns a folder for a minimal PATH: it holds git and a few of the
// system's tools, the programs given, and nothing else.
func BinDir(tb testing.TB, programs ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	for _, name := range []string{"git", "sh", "bash", "cat", "rm", "sleep"} {
		if path, err := exec.LookPath(name); err == nil {
			programs = append(programs, path)
		}
	}
	for _, path := range programs {
		if err := os.Symlink(path, filepath.Join(dir, filepath.Base(path))); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// ClaudeSettings returns user settings that point Claude Code at the mock, as
// they must for a client that jiyi starts. Without a key it is not logged in.
func (m *MockAPI) ClaudeSettings(key string) string {
	return `{"env":{"ANTHROPIC_BASE_URL":` + quote(m.URL) + `,"ANTHROPIC_API_KEY":` + quote(key) + `}}`
}
