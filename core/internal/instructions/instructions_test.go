package instructions

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

func put(tb testing.TB, path, text string) {
	tb.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o640); err != nil {
		tb.Fatal(err)
	}
}

func saying(body string) memory.Memory {
	return memory.Memory{Title: memory.TitleOf(body), Body: body, Version: memory.NewID()}
}

func TestWhatATextStates(t *testing.T) {
	text := plainOf("# Rules\n- **Packages**: use `pnpm`.\n- Never push to main\n1. 提交信息用中文，不要自动 push。\n> Deploys go through\n> the release branch. Time out after 1.5 s.\n")
	for body, want := range map[string]bool{
		"Use pnpm":                               true,
		"提交信息用中文,不要自动push":                       true,
		"Deploys go through the release branch.": true,
		"Never push to main.\nUse pnpm.":         true,
		"Push to main":                           false,
		"Never push":                             false,
		"Use pnpm.\nAnd commit the lock file.":   false,
		"Time out after 15 s.":                   false,
		"…":                                      false,
	} {
		if got := text.states(body); got != want {
			t.Errorf("states(%q) = %v", body, got)
		}
	}
}

func TestWhatClaudeLoads(t *testing.T) {
	dir := t.TempDir()
	config, root := filepath.Join(dir, "config"), filepath.Join(dir, "src", "app")
	folder, index := filepath.Join(root, "web"), filepath.Join("config", "projects", claudecode.EncodedFolder(root), "memory", "MEMORY.md")
	for name, text := range map[string]string{
		"config/CLAUDE.md":                "user",
		"src/CLAUDE.md":                   "above",
		"src/app/CLAUDE.md":               "\uFEFFroot\r\n@docs/more.md and `@docs/quoted.md`\r\n<!--\r\ncomment\r\n-->\r\n",
		"src/app/CLAUDE.local.md":         "local",
		"src/app/docs/more.md":            "imported\n@../CLAUDE.md",
		"src/app/docs/quoted.md":          "quoted",
		"src/app/.claude/CLAUDE.md":       "hidden",
		"src/app/.claude/rules/a/b.md":    "rule",
		"src/app/.claude/rules/scoped.md": "---\npaths:\n  - '*.go'\n---\nscoped",
		"src/app/web/below/CLAUDE.md":     "below",
		index:                             strings.Repeat("-\n", 199) + "last line\nunloaded\n",
	} {
		put(t, filepath.Join(dir, name), text)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", config)
	cache := NewCache()
	check := func(want bool, bodies ...string) {
		t.Helper()
		for _, body := range bodies {
			if got := cache.At(memory.ClaudeCode, folder, func() string { return root }).States(saying(body)); got != want {
				t.Errorf("States(%q) = %v", body, got)
			}
		}
	}
	check(true, "user", "above", "root", "local", "imported", "hidden", "rule", "last line")
	check(false, "comment", "quoted", "scoped", "below", "unloaded", "new")

	put(t, filepath.Join(folder, "CLAUDE.md"), "new")
	put(t, filepath.Join(dir, index), "top\n"+strings.Repeat("x", 25_000)+"\nlast line\n")
	check(true, "new", "top")
	check(false, "last line")
	put(t, filepath.Join(config, "settings.json"), `{"autoMemoryEnabled": false}`)
	check(false, "top")
}

func TestPromote(t *testing.T) {
	for _, test := range []struct{ name, before, body, after string }{
		{"new file", "", "Use pnpm.", "- Use pnpm.\n"},
		{"after prose", "# App\nText", "One\n\ntwo", "# App\nText\n\n- One\n\n  two\n"},
		{"after a list", "- a\r\n", "用 pnpm", "- a\r\n- 用 pnpm\r\n"},
		{"stays text", "", "@~/notes.md <!-- x\n```\n@kept", "- `@~/notes.md` `<!--` x\n  ```\n  @kept\n  ```\n"},
	} {
		t.Run(test.name, func(t *testing.T) {
			folder, m := t.TempDir(), saying(test.body)
			path := filepath.Join(folder, "CLAUDE.md")
			if test.before != "" {
				put(t, path, test.before)
			}
			change, err := Promote(m, claudecode.Adapter{}.InstructionFile(folder), "")
			if data, _ := os.ReadFile(path); err != nil || string(data) != test.before {
				t.Fatalf("the preview left %q, %v", data, err)
			}
			_, err = Promote(m, claudecode.Adapter{}.InstructionFile(folder), change.Seal)
			if data, _ := os.ReadFile(path); err != nil || string(data) != test.after {
				t.Fatalf("got %q, %v; want %q", data, err, test.after)
			}
			if again, err := Promote(m, claudecode.Adapter{}.InstructionFile(folder), change.Seal); err != nil || again.Addition != "" {
				t.Errorf("a second time it would add %q, %v", again.Addition, err)
			}
			if !NewCache().At(memory.ClaudeCode, folder, func() string { return folder }).States(m) {
				t.Error("it still costs budget")
			}
		})
	}
}

func TestPromoteMakesOnlyTheChangeThatWasSeen(t *testing.T) {
	folder := t.TempDir()
	change, _ := Promote(saying("one"), claudecode.Adapter{}.InstructionFile(folder), "")
	if _, err := Promote(saying("two"), claudecode.Adapter{}.InstructionFile(folder), change.Seal); memory.CodeOf(err) != memory.Conflict {
		t.Errorf("an edited memory gave %v", err)
	}
	put(t, filepath.Join(folder, "CLAUDE.md"), "meanwhile")
	if _, err := Promote(saying("one"), claudecode.Adapter{}.InstructionFile(folder), change.Seal); memory.CodeOf(err) != memory.Conflict {
		t.Errorf("an edited file gave %v", err)
	}
}

// BenchmarkBriefing is what a hook pays for 200 memories beside a 25 KB CLAUDE.md.
func BenchmarkBriefing(b *testing.B) {
	folder := filepath.Join(b.TempDir(), "src", "app")
	put(b, filepath.Join(folder, "CLAUDE.md"), strings.Repeat("- Deploys go through the release branch, always.\n", 500))
	var memories []memory.Memory
	for i := range 200 {
		memories = append(memories, saying(fmt.Sprint("订单列表接口响应慢，原因是缺少索引 ", i)))
	}
	cache := NewCache()
	for b.Loop() {
		text := cache.At(memory.ClaudeCode, folder, func() string { return folder })
		for _, m := range memories {
			text.States(m)
		}
	}
}
