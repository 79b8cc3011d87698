package claudecode

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
)

func TestTheWindowsHookNeedsNoShell(t *testing.T) {
	p := agent.Program{Binary: `C:\Program Files\jiyi\jiyi.exe`, Env: map[string]string{"JIYI_HOME": `D:\my data`}}
	released := hooks(p, "linux").With("{}")
	upgraded := hooks(p, "windows").With(released)
	handlers := settings.Get(upgraded, "hooks.Stop.#.hooks|@flatten").Array()
	if len(handlers) != 1 || handlers[0].Get("command").Str != p.Binary || handlers[0].Get("args|@ugly").Raw != `["hook","--agent","claude","--home","D:\\my data"]` {
		t.Errorf("got %s", upgraded)
	}
	if left := hooks(p, "windows").Without(upgraded); settings.Get(left, "hooks").Exists() {
		t.Errorf("left %s", left)
	}
}

func TestSettingsThatTurnHooksOff(t *testing.T) {
	const off, on = `{"disableAllHooks":true}`, `{"disableAllHooks":false}`
	usual := managedDir
	t.Cleanup(func() { managedDir = usual })
	for _, test := range []struct {
		files map[string]string
		cause string // the file that the remedy names
	}{
		{map[string]string{"user/settings.json": off}, "user/settings.json"},
		{map[string]string{"app/.claude/settings.json": off}, "app/.claude/settings.json"},
		{map[string]string{"app/.claude/settings.json": off, "app/.claude/settings.local.json": on}, ""},
		{map[string]string{"managed/managed-settings.json": off, "user/settings.json": on}, "managed/managed-settings.json"},
		{map[string]string{"managed/managed-settings.d/a.json": `{"allowManagedHooksOnly":true}`}, "managed/managed-settings.d/a.json"},
	} {
		dir := t.TempDir()
		t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(dir, "user"))
		managedDir = filepath.Join(dir, "managed")
		for name, content := range test.files {
			path := filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		got := blockers(filepath.Join(dir, "app"))
		if (len(got) == 0) != (test.cause == "") || len(got) > 0 && !strings.Contains(got[0].Remedy.Error(), filepath.FromSlash(test.cause)) {
			t.Errorf("%v: got %v", test.files, got)
		}
	}
}
