package e2e

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// trustCodexHooks records what Codex's own dialog would, with the hashes that Codex reports.
func (c agentClient) trustCodexHooks() {
	c.tb.Helper()
	cmd := c.command(c.program, "app-server")
	cmd.Env = append(cmd.Env, c.env...)
	stdin, err := cmd.StdinPipe()
	check(c.tb, err)
	stdout, err := cmd.StdoutPipe()
	check(c.tb, err)
	check(c.tb, cmd.Start())
	fmt.Fprintln(stdin, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}`)
	fmt.Fprintln(stdin, `{"method":"initialized"}`)
	fmt.Fprintln(stdin, `{"id":2,"method":"hooks/list","params":{"cwds":[`+quote(c.dir)+`]}}`)
	var reply gjson.Result
	for lines := bufio.NewScanner(stdout); reply.Get("id").Int() != 2 && lines.Scan(); {
		reply = gjson.Parse(lines.Text())
	}
	check(c.tb, stdin.Close())
	check(c.tb, cmd.Wait())

	config, err := os.ReadFile(filepath.Join(c.home, ".codex", "config.toml"))
	check(c.tb, err)
	for _, hook := range reply.Get("result.data.0.hooks").Array() {
		config = fmt.Appendf(config, "\n[hooks.state.%s]\ntrusted_hash = %s\n", hook.Get("key").Raw, hook.Get("currentHash").Raw)
	}
	c.write(".codex/config.toml", string(config))
}

func TestDoctorAgreesWithEachAgentOnTrust(t *testing.T) {
	testkit.FullOnly(t)
	const note = "Deploys go through the host named heron."
	wantDoctor := func(c agentClient, mark string) {
		checks, _, _ := c.try("doctor")
		wantIn(c.tb, checks, mark+" Hooks ("+c.name.Title()+")")
	}

	t.Run("codex", func(t *testing.T) {
		m := newMachine(t)
		m.write(".codex/hooks.json", `{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"true"}]}]}}`)
		c := m.connectedClient(memory.Codex)
		c.args = slices.DeleteFunc(c.args, func(arg string) bool { return strings.HasSuffix(arg, "hook-trust") })
		c.run("add", note)
		wantNotIn(t, c.say("Go on.", nil).sent, note)
		wantDoctor(c, "✗")

		c.trustCodexHooks()
		c.run("init", "--yes", "--agent", "codex") // as an upgrade does
		wantIn(t, c.say("Go on.", nil).given(), note)
		wantDoctor(c, "✓")
	})

	t.Run("gemini", func(t *testing.T) {
		c := newMachine(t).connectedClient(memory.Gemini)
		c.env = slices.DeleteFunc(c.env, func(entry string) bool { return strings.HasPrefix(entry, "GEMINI_CLI_TRUST_WORKSPACE=") })
		c.run("add", note)
		wantDoctor(c, "✗")

		c.write(".gemini/trustedFolders.json", `{`+quote(c.folder("code/other"))+`:"TRUST_PARENT"}`)
		wantIn(t, c.say("Go on.", nil).given(), note)
		wantDoctor(c, "✓")
	})
}
