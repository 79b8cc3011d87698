package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// withClaudeDistiller has the real client write the machine's memories, against a mock.
func (m *machine) withClaudeDistiller(key string) *testkit.MockAPI {
	m.tb.Helper()
	api := testkit.NewMockAPI(m.tb)
	m.write(filepath.Join("claude", "settings.json"), api.ClaudeSettings(key))
	m.env = append(m.env, "PATH="+testkit.BinDir(m.tb, testkit.ClaudeCode(m.tb)))
	m.run("init", "--yes", "--distiller", "claude")
	return api
}

func TestClaudeDistilsWithoutToolsHooksOrAttachments(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	terminal := testkit.NewMockAPI(t) // the account of the terminal that starts the server
	m.env = append(m.env, terminal.Env()...)
	api := m.withClaudeDistiller("dummy")
	api.Script(testkit.Turn{Tool: "StructuredOutput", Input: queueAnswer})

	touched := filepath.Join(m.home, "touched")
	touch := `{"command":"sh","args":["-c",` + quote(": > '"+touched+"'") + `]`
	m.setJSON("claude/settings.json", "hooks.SessionStart.-1", `{"hooks":[`+touch+`,"type":"command"}]}`)
	m.setJSON("claude/.claude.json", "mcpServers.other", touch+"}")
	m.write("claude/CLAUDE.md", "the user's instructions")
	m.newSession().turn(queuePrompt+" 参考 @"+m.write("notes.txt", "the attached file"), "好的。")

	wantIn(t, m.theOne(memory.Decision).Body, queueBody)
	requests := api.Requests()
	if len(requests) != 1 || len(terminal.Requests()) > 0 {
		t.Fatalf("%d calls, and %d on the terminal's account", len(requests), len(terminal.Requests()))
	}
	wantIn(t, requests[0], "notes.txt")
	wantNotIn(t, requests[0], "the attached file", "the user's instructions", "<jiyi-memory>")
	if tools := gjson.Get(requests[0], "tools.#.name").Raw; tools != `["StructuredOutput"]` {
		t.Errorf("the model was offered %s", tools)
	}
	if _, err := os.Stat(touched); err == nil {
		t.Error("a hook or an MCP server ran")
	}
	m.run("flush")
	transcripts, err := filepath.Glob(filepath.Join(m.claude, "projects", "*", "*.jsonl"))
	if all := ask[memory.Stats](m, "stats").All; err != nil || len(transcripts) != 1 || all.Sessions != 1 || all.Usage.Calls != 1 || all.Usage.Cost == 0 {
		t.Errorf("transcripts %q, counts %+v", transcripts, all)
	}
	checks, _, _ := m.try("doctor")
	wantIn(t, checks, "claude (haiku), "+api.URL)
}

// setJSON puts a value into a JSON file under the machine's home.
func (m *machine) setJSON(name, path, value string) {
	m.tb.Helper()
	data, err := os.ReadFile(filepath.Join(m.home, name))
	check(m.tb, err)
	changed, err := sjson.SetRaw(string(data), path, value)
	if err != nil || !json.Valid([]byte(changed)) {
		m.tb.Fatal(err, changed)
	}
	m.write(name, changed)
}

func TestClaudeFailuresKeepTheRulesMemories(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		key     string
		turn    testkit.Turn
		fault   string
		retried bool
	}{
		"no login":   {"", testkit.Turn{Text: "unreached"}, "no_login", false},
		"bad key":    {"dummy", testkit.Turn{Status: 401, Text: "invalid x-api-key"}, "no_login", false},
		"rate limit": {"dummy", testkit.Turn{Status: 429, Text: "slow down"}, "rate_limited", true},
		"no balance": {"dummy", testkit.Turn{Status: 402, Text: "pay"}, "no_balance", true},
		"prose":      {"dummy", testkit.Turn{Text: "They chose NATS."}, "malformed", true},
		"too long":   {"dummy", testkit.Turn{Status: 400, Text: "prompt is too long: 300000 tokens > 200000 maximum"}, "too_long", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			m.withClaudeDistiller(c.key).Always(c.turn)
			m.waitingSession()
			if failure := m.flushFails(c.fault); failure.Due.IsZero() == c.retried {
				t.Errorf("got %+v", failure)
			}
		})
	}
}

func TestClaudeThatIsOfflineTooOldOrMissingIsNamed(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.withClaudeDistiller("dummy")
	m.setJSON("claude/settings.json", "env.ANTHROPIC_BASE_URL", quote(testkit.DeadURL(t)))
	m.waitingSession()
	m.flushFails("offline")

	m.run("stop")
	// The client meets an option that it does not know, as an old one does in --safe-mode.
	old := m.write("old/claude", "#!/bin/sh\nexec '"+testkit.ClaudeCode(t)+"' --of-a-later-version \"$@\"\n")
	check(t, os.Chmod(old, 0o700))
	m.env = append(m.env, "PATH="+filepath.Dir(old))
	m.flushFails("old_client")

	check(t, os.Remove(old))
	shown, _, _ := m.try("distill")
	if calls := ask[memory.Stats](m, "stats").All.Usage.Calls; !strings.Contains(shown, "not on the server's PATH") || calls > 0 {
		t.Errorf("after %d calls: %s", calls, shown)
	}
}

func TestClaudeEndsWithTheServerAndTheSessionIsNotLost(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	api := m.withClaudeDistiller("dummy")
	api.Always(testkit.Turn{Hang: true})
	waitForCalls := func(n int) { eventually(t, "the client to call or to end", func() bool { return api.Hanging() == n }) }

	m.waitingSession().hook("PreCompact")
	waitForCalls(1)
	m.run("stop")
	waitForCalls(0)

	server := m.serveUntilKilled()
	waitForCalls(1)
	check(t, server.Process.Kill())
	_ = server.Wait() // it was killed
	waitForCalls(0)

	api.Always(testkit.Turn{Tool: "StructuredOutput", Input: queueAnswer})
	m.run("flush")
	wantIn(t, m.theOne(memory.Decision).Body, queueBody)
}
