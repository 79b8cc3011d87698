package e2e

import (
	"encoding/pem"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// talk runs the real client for one prompt, as an attended session with more variables.
func (m *machine) talk(prompt string, env []string, flags ...string) {
	m.tb.Helper()
	m.run("flush") // on a busy machine a hook rightly gives up on a server that is still starting
	cmd := m.command(testkit.ClaudeCode(m.tb), append([]string{"-p"}, flags...)...)
	cmd.Env = slices.Concat(cmd.Env, env, []string{"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1"})
	if stdout, stderr, err := output(cmd, prompt); err != nil {
		m.tb.Fatalf("claude: %v\n%s%s", err, stdout, stderr)
	}
}

// attendHooks has the hooks take `claude -p` for a session with a person in it.
func (m *machine) attendHooks() {
	m.tb.Helper()
	settings, err := os.ReadFile(filepath.Join(m.claude, "settings.json"))
	check(m.tb, err)
	m.write("claude/settings.json", strings.ReplaceAll(string(settings), `"command": "JIYI_`, `"command": "CLAUDE_CODE_SESSION_ATTENDED=1 JIYI_`))
}

func TestASessionOnAnotherRelayWaitsUntilJiyiUsesThatRelay(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	usual, other := m.withClaudeDistiller("dummy"), testkit.NewMockAPI(t)
	m.attendHooks()
	m.talk(queuePrompt, nil, "--settings", other.ClaudeSettings("dummy"))
	m.flushFails("other_endpoint")
	if _, _, err := m.try("distill"); err == nil || len(usual.Requests()) > 0 {
		t.Fatalf("%d requests went to the usual endpoint (%v)", len(usual.Requests()), err)
	}

	other.Always(testkit.Turn{Tool: "StructuredOutput", Input: queueAnswer})
	m.setJSON("claude/settings.json", "env.ANTHROPIC_BASE_URL", quote(other.URL))
	eventually(t, "the model's memory", func() bool { return strings.Contains(m.run("list", "--json"), queueBody) })
	if len(usual.Requests()) > 0 {
		t.Error("a request went to the usual endpoint")
	}
}

func TestARelayWithItsOwnCAIsCarriedOverFromTheShell(t *testing.T) {
	t.Parallel()
	m, api := newMachine(t), testkit.NewMockAPI(t)
	target, err := url.Parse(api.URL)
	check(t, err)
	relay := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(target))
	t.Cleanup(relay.Close)
	ca := m.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: relay.Certificate().Raw})))
	m.env = append(m.env, "PATH="+testkit.BinDir(t, testkit.ClaudeCode(t)), "ANTHROPIC_BASE_URL="+relay.URL, "ANTHROPIC_AUTH_TOKEN=shell-token")
	m.run("init", "--yes", "--distiller", "claude", "--copy-env")
	m.waitingSession()
	m.flushFails("bad_certificate")

	m.env = append(m.env, "NODE_EXTRA_CA_CERTS="+ca)
	checks, _, _ := m.try("doctor")
	wantIn(t, checks, "differ in NODE_EXTRA_CA_CERTS")
	api.Always(testkit.Turn{Tool: "StructuredOutput", Input: queueAnswer})
	m.run("init", "--yes", "--copy-env")
	m.run("flush")
	wantIn(t, m.theOne(memory.Decision).Body, queueBody)

	m.run("backup")
	if holders := m.filesHolding("shell-token"); api.Bearer() != "shell-token" || !slices.Equal(holders, []string{filepath.Join(m.data, "claude-env.json")}) {
		t.Errorf("the relay got the token %q, and it is in %q", api.Bearer(), holders)
	}
}

func TestTheStartLineSaysOnceWhatIsMissedWithoutAModel(t *testing.T) {
	t.Parallel()
	startLine := func(m *machine) string {
		m.run("flush")
		return m.newSession().hook("SessionStart", "source", "startup").Message
	}
	m := newMachine(t)
	m.withOpenAI()
	wantNotIn(t, startLine(m), "no model")
	m.run("config", "set", "distill.provider", "rules")
	wantIn(t, startLine(m), "no model writes memories", "jiyi init")
	wantNotIn(t, startLine(m), "no model")
	m.run("stop")
	wantNotIn(t, startLine(m), "no model")
}
