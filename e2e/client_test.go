package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// claudeCode is the real client on a machine where `jiyi init` has run. A mock
// answers in the model's place.
type claudeCode struct {
	*machine
	program string
	api     *testkit.MockAPI
}

func (m *machine) withClaudeCode() claudeCode {
	m.tb.Helper()
	c := claudeCode{m, testkit.ClaudeCode(m.tb), testkit.NewMockAPI(m.tb)}
	m.run("init", "--yes")
	return c
}

// chat is what came of one run of the client.
type chat struct {
	Session string `json:"session_id"`
	sent    string // all of its requests
}

// say runs the client once, with the model's answers scripted, and waits until
// jiyi has dealt with it. Flags follow the prompt.
func (c claudeCode) say(prompt string, answers []testkit.Turn, flags ...string) (result chat) {
	c.tb.Helper()
	c.run("flush") // on a busy machine a hook rightly gives up on a server that is still starting
	c.api.Script(answers...)
	cmd := c.command(c.program, append([]string{"-p", "--output-format", "json"}, flags...)...)
	cmd.Env = append(cmd.Env, c.api.Env()...)
	stdout, stderr, err := output(cmd, prompt)
	if err != nil {
		c.tb.Fatalf("claude: %v\n%s%s", err, stdout, stderr)
	}
	check(c.tb, json.Unmarshal([]byte(stdout), &result))
	result.sent = strings.Join(c.api.Requests(), "\n")
	c.run("flush")
	return result
}

// given returns the blocks that jiyi put into the requests.
func (r chat) given() string {
	var blocks strings.Builder
	for _, rest := range strings.Split(r.sent, "<jiyi-memory>")[1:] {
		block, _, _ := strings.Cut(rest, "</jiyi-memory>")
		blocks.WriteString(block)
	}
	return blocks.String()
}

func answer(text string) []testkit.Turn { return []testkit.Turn{{Text: text}} }

func TestClientIsGivenADecisionInItsProjectOnly(t *testing.T) {
	c := newMachine(t).withClaudeCode()
	c.say("我们决定用 NATS JetStream 做订单队列，不用 Kafka，因为运维更简单。", answer("好的。"))
	wantIn(t, c.say("订单队列用的是什么？", nil).given(), "NATS JetStream")

	c.machine = c.in(c.folder("elsewhere/app"))
	elsewhere := c.say("订单队列用的是什么？", nil)
	wantIn(t, elsewhere.sent, "订单队列用的是什么？")
	wantNotIn(t, elsewhere.sent, "JetStream")
}

func TestClientIsGivenANoteAndItsEchoIsNotStored(t *testing.T) {
	const note = "We decided to deploy with Nomad instead of Kubernetes, because the team is small."
	c := newMachine(t).withClaudeCode()
	c.run("add", note)
	wantIn(t, c.say("Remind me how this ships.", answer(note)).given(), note)

	var holders []memory.Memory
	for _, m := range ask[[]memory.Memory](c.machine, "list") {
		if strings.Contains(m.Text(), "Nomad") {
			holders = append(holders, m)
		}
	}
	if len(holders) != 1 {
		t.Errorf("the note is in %+v", holders)
	}
}

func TestClientIsGivenItsProgressAfterClear(t *testing.T) {
	c := newMachine(t).withClaudeCode()
	work := c.say("Add refunds to the billing API.", answer("Done:\n- Added the POST /refunds handler.\n\nNext steps:\n- Write the migration for refund_reasons."))
	cleared := c.say("/clear", nil, "--resume", work.Session)
	if cleared.Session == work.Session {
		t.Fatal("/clear did not start a new session")
	}
	next := c.say("Go on.", nil, "--resume", cleared.Session)
	wantIn(t, next.given(), "refund_reasons")
}

func TestACorrectionInOneSessionIsGivenToTheNext(t *testing.T) {
	c := newMachine(t).withClaudeCode()
	c.say("no, we never send err.Error() to clients", answer("You're right. The handler now returns a fixed message."))
	wantIn(t, c.say("add a refund endpoint", nil).given(), "we never send err.Error() to clients")
}
