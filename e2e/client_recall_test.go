package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func TestClientIsGivenAMemoryInEachWay(t *testing.T) {
	const (
		wish    = "Write commit messages in English."
		port    = "The staging database listens on port 6543."
		cure    = "`./gen-proto` fails: ./gen-proto: No such file or directory. What worked: go tool buf generate"
		pitfall = "invoice.go keeps totals as int64 cents, so never round them through a float."
	)
	c := newMachine(t).withClaudeCode()
	c.run("add", "--kind", "preference", wish)
	c.pipe(`{"body":`+quote(port)+`}`+"\n"+`{"kind":"fix","body":`+quote(cure)+`}`+"\n"+`{"kind":"fact","body":`+quote(pitfall)+`}`, "import", "-")
	wantIn(t, c.say("Go on.", nil).given(), wish)

	c.run("config", "set", "inject.start_tokens", "0")
	wantIn(t, c.say("Which port does the staging database listen on?", nil).given(), port)

	invoice := filepath.Join(c.dir, "invoice.go")
	check(t, os.WriteFile(invoice, []byte("package billing\n"), 0o600))
	for want, call := range map[string]testkit.Turn{
		cure:    {Tool: "Bash", Input: `{"command":"./gen-proto"}`},
		pitfall: {Tool: "Read", Input: `{"file_path":` + quote(invoice) + `}`},
		wish:    {Tool: "Agent", Input: `{"description":"look","prompt":"Look around.","subagent_type":"general-purpose"}`},
	} {
		chat := c.say("Go on.", []testkit.Turn{call}, "--allowedTools", "Bash,Read,Agent")
		if wantIn(t, chat.given(), want); strings.Contains(c.api.Requests()[0], "<jiyi-memory>") {
			t.Errorf("%s: a memory came before the call", call.Tool)
		}
	}
}

func TestMidTurnHooksStartNoServer(t *testing.T) {
	m := newMachine(t)
	m.run("add", "Deploys go out on Fridays.")
	s := m.newSession()
	fail := func() {
		cmd, payload := s.hookCommand("PostToolBatch")
		const calls = `{"tool_calls":[{"tool_name":"Bash","tool_input":{"command":"ls x"},"tool_response":"Exit code 2\nls: x: No such file"}],`
		if stdout, stderr, err := output(cmd, calls+payload[1:]); stdout+stderr != "" || err != nil {
			t.Errorf("%s%s: %v", stdout, stderr, err)
		}
	}
	fail()
	wantIn(t, m.run("status"), "1 memory · 0 given")
	m.run("stop")
	fail()
	s.hook("SubagentStart", "agent_id", "a")
	wantIn(t, m.run("status"), "not running")
}

func TestTheUserSeesWhatWasRecalledAndRatesIt(t *testing.T) {
	const question = "Which port does the staging database listen on?"
	m := newMachine(t)
	id := memory.ShortID(ask[memory.Memory](m, "add", "The staging database listens on port 6543.").ID)
	shown := func() string { return m.newSession().hook("UserPromptSubmit", "prompt", question).Message }
	wantIn(t, shown(), id, "The staging database")
	wantIn(t, m.run("status"), "1 memory · 1 given")

	m.run("feedback", id, "not-useful")
	wantNotIn(t, m.newSession().prompt(question), "6543")
	wantIn(t, m.run("show", id), "Not useful")
	m.run("feedback", id, "none")
	m.run("config", "set", "inject.announce_recall", "false")
	if wantIn(t, m.newSession().prompt(question), "6543"); shown() != "" {
		t.Error("the line is shown although it is turned off")
	}
	m.mcp().call("feedback", "id", id, "rating", "wrong")
	wantNotIn(t, m.newSession().start(), "6543")
}

func TestTheFirstPromptAfterAStartIsAnswered(t *testing.T) {
	m := newMachine(t)
	m.run("add", "支付回调要先验签，再按订单号去重。")
	eventually(t, "a cold server answers in time", func() bool { // a busy machine may rightly miss the deadline
		m.run("stop")
		return strings.Contains(m.newSession().prompt("支付回调怎么去重？"), "验签")
	})
}
