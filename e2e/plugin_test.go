//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// withPlugin returns the real Claude Code with the repository's plugin, on a machine where `jiyi init` has not run.
func (m *machine) withPlugin() claudeCode {
	m.tb.Helper()
	c := claudeCode{m, testkit.ClaudeCode(m.tb), testkit.NewMockAPI(m.tb)}
	marketplace := m.folder("marketplace") // a copy, without the repository's caches
	for _, dir := range []string{".claude-plugin", "plugin"} {
		check(m.tb, os.CopyFS(filepath.Join(marketplace, dir), os.DirFS(testkit.Repo(dir))))
	}
	c.plugin("marketplace", "add", marketplace)
	c.plugin("install", "jiyi@jiyi")
	return c
}

// plugin runs `claude plugin`, which must succeed.
func (c claudeCode) plugin(args ...string) string {
	c.tb.Helper()
	cmd := c.command(c.program, append([]string{"plugin"}, args...)...)
	cmd.Env = append(cmd.Env, c.api.Env()...)
	stdout, stderr, err := output(cmd, "")
	if err != nil {
		c.tb.Fatalf("claude plugin %s: %v\n%s%s", args[0], err, stdout, stderr)
	}
	return stdout
}

func TestThePluginIsValid(t *testing.T) {
	c := claudeCode{newMachine(t), testkit.ClaudeCode(t), testkit.NewMockAPI(t)}
	for _, manifest := range []string{".claude-plugin/marketplace.json", "plugin"} {
		wantIn(t, c.plugin("validate", testkit.Repo(manifest)), "Validation passed\n") // and not "with warnings"
	}
}

func TestThePluginConnectsAnInstalledJiyiOnce(t *testing.T) {
	testkit.FullOnly(t)
	const note, fact = "Deploys go through the host named heron.", "The warehouse in Suzhou is closed on Mondays."
	c := newMachine(t).withPlugin()
	check(t, os.Symlink(binary, filepath.Join(c.folder(".local/bin"), "jiyi")))

	c.say("/jiyi:remember "+note, nil)
	if saved := ask[[]memory.Memory](c.machine, "list", "--kind", "note"); len(saved) != 1 || saved[0].Body != note {
		t.Errorf("saved %+v", saved)
	}
	wantIn(t, c.run("doctor"), "✓ Hooks", "✓ MCP")
	wantIn(t, c.say("/jiyi:dashboard", nil).sent, "The browser was asked to open the dashboard.")
	wantNotIn(t, strings.Join(c.api.Requests(), ""), "127.0.0.1")

	for _, server := range []string{"mcp__plugin_jiyi_memory__", "mcp__jiyi__"} {
		c.say("Go on.", nil)
		request := c.api.Requests()[0]
		if times, tools := strings.Count(request, note), strings.Count(request, "__outdate"); times != 1 || tools != 1 || !strings.Contains(request, server) {
			t.Errorf("with %s, the note is given %d times, and each tool %d times", server, times, tools)
		}
		c.run("init", "--yes", "--agent", "claude")
	}

	c.run("add", fact)
	c.run("config", "set", "inject.session_tokens", "0")
	wantIn(t, c.say("/jiyi:recall warehouse", []testkit.Turn{{Tool: "mcp__jiyi__search", Input: `{"query":"warehouse"}`}}).sent, fact)
}

func TestThePluginWithoutJiyiSaysHowToGetIt(t *testing.T) {
	testkit.FullOnly(t)
	for _, dir := range []string{"/opt/homebrew/bin", "/usr/local/bin"} {
		if _, err := os.Stat(filepath.Join(dir, "jiyi")); err == nil {
			t.Skipf("needs a machine without jiyi in %s, where the plugin looks", dir)
		}
	}
	c := newMachine(t).withPlugin()
	cmd := c.command(c.program, "-p", "--output-format", "stream-json", "--verbose")
	cmd.Env = append(cmd.Env, c.api.Env()...)
	stdout, _, err := output(cmd, "Is anyone there?")
	check(t, err)
	wantIn(t, stdout, "needs the jiyi program", "make install")
	wantIn(t, strings.Join(c.api.Requests(), ""), "Is anyone there?")
}
