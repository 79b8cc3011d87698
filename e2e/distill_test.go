package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// One exchange, and what a model makes of it.
const (
	queuePrompt = "我们决定用 NATS JetStream 做订单队列，不用 Kafka，因为运维更简单。"
	queueBody   = "订单队列选用 NATS JetStream，而不是 Kafka，原因是运维更简单。"
	queueAnswer = `{"memories":[{"kind":"decision","body":"` + queueBody + `",` +
		`"keywords":["消息队列","message queue"],"files":[],"sources":["e1"],"quote":"","status":"","repeats":"","supersedes":[]}],"amendments":[],` +
		`"progress":{"title":"选定订单队列","done":"定下了队列方案。","blocked":"","next":["写 consumer"]}}`
	nothingToKeep = `{"memories":[],"amendments":[],"progress":{"title":"","done":"","blocked":"","next":[]}}`
)

// withOpenAI has a mock write the machine's memories.
func (m *machine) withOpenAI() *testkit.MockAPI {
	m.tb.Helper()
	api := testkit.NewMockAPI(m.tb)
	api.Always(testkit.Turn{Text: nothingToKeep})
	m.useEndpoint(api.URL + "/v1")
	return api
}

func (m *machine) useEndpoint(address string) {
	m.tb.Helper()
	m.run("config", "set", "distill.model", "small")
	m.run("config", "set", "distill.base_url", address)
	m.run("config", "set", "distill.provider", "openai")
}

// waitingSession is a session whose one exchange has been announced, and waits for the model.
func (m *machine) waitingSession() *session {
	m.tb.Helper()
	s := m.newSession()
	s.record(queuePrompt, "好的。")
	s.hook("Stop")
	return s
}

// theOne returns the one active memory of a kind.
func (m *machine) theOne(kind memory.Kind) memory.Memory {
	m.tb.Helper()
	found := ask[[]memory.Memory](m, "list", "--kind", string(kind))
	if len(found) != 1 {
		m.tb.Fatalf("want one %s, got %+v", kind, found)
	}
	return found[0]
}

// flushFails returns how the model failed on the one session that waits for it,
// which must keep the rules' decision and show in doctor.
func (m *machine) flushFails(fault string) memory.Distillation {
	m.tb.Helper()
	var report memory.FlushReport
	stdout, stderr, err := m.try("flush", "--json")
	if json.Unmarshal([]byte(stdout), &report) != nil || err == nil || len(report.Distill.Failures) != 1 || report.Distill.Failures[0].Fault != fault {
		m.tb.Fatalf("want the fault %s, and flush gave %v\n%s%s", fault, err, stdout, stderr)
	}
	if kept := m.theOne(memory.Decision); kept.Origin != memory.ByRules {
		m.tb.Errorf("the decision is %+v", kept)
	}
	checks, _, _ := m.try("doctor", "--json")
	wantIn(m.tb, checks, `"distiller_`+fault+`"`)
	return report.Distill.Failures[0]
}

func TestOpenAIDistilsAnEndedSessionByItselfInOneCall(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	api := m.withOpenAI()
	api.Always(testkit.Turn{Text: queueAnswer})
	s := m.waitingSession()
	s.hook("SessionEnd")
	eventually(t, "the model's memory", func() bool { return strings.Contains(m.run("list", "--json"), queueBody) })

	decision := ask[memory.Detail](m, "show", m.theOne(memory.Decision).ID)
	if decision.Origin != memory.ByModel || len(decision.Exchanges) != 1 || !slices.Contains(decision.Keywords, "message queue") {
		t.Errorf("the decision is %+v", decision)
	}
	if drafts := ask[[]memory.Memory](m, "list", "--state", "superseded"); len(drafts) != 1 || drafts[0].SupersededBy != decision.ID {
		t.Errorf("the rules' memories became %+v", drafts)
	}
	wantIn(t, m.newSession().start(), queueBody, "写 consumer")
	if usage := ask[memory.Stats](m, "stats").Project.Usage; usage != (memory.Usage{Calls: 1, InputTokens: 100, OutputTokens: 20}) {
		t.Errorf("usage is %+v", usage)
	}
	checks, _, _ := m.try("doctor")
	wantIn(t, checks, api.URL+"/v1")

	m.run("distill", s.id[:8])
	if again := m.theOne(memory.Decision); again.ID != decision.ID || len(api.Requests()) != 2 {
		t.Errorf("after %d calls the decision is %+v", len(api.Requests()), again)
	}
}

func TestWhatTheChecksDropIsShownWithItsReason(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	invented := strings.NewReplacer(`"kind":"decision"`, `"kind":"preference"`, `"quote":""`, `"quote":"以后都用 NATS"`).Replace(queueAnswer)
	m.withOpenAI().Always(testkit.Turn{Text: invented})
	s := m.waitingSession()
	m.run("flush")

	const reason = "Dropped 1 from the model's answer: a preference whose quotation you did not type."
	wantIn(t, m.run("distill", s.id), reason)
	m.dashboard("/sessions/"+s.id).see(".column", reason)
}

func TestOpenAIFailuresKeepTheRulesMemoriesAndAreRetriedTwice(t *testing.T) {
	t.Parallel()
	for fault, c := range map[string]struct {
		turn    testkit.Turn
		retries int
	}{
		"broken":    {testkit.Turn{Status: 500}, 2},
		"malformed": {testkit.Turn{Text: "They chose NATS."}, 2},
		"bad_key":   {testkit.Turn{Status: 401}, 0},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t)
			api := m.withOpenAI()
			api.Always(c.turn)
			m.waitingSession()
			for range c.retries + 2 {
				m.flushFails(fault)
			}
			if calls := len(api.Requests()); calls != c.retries+1 {
				t.Errorf("%d calls", calls)
			}
			api.Always(testkit.Turn{Text: queueAnswer})
			m.run("distill")
			wantIn(t, m.theOne(memory.Decision).Body, queueBody)
			checks, _, _ := m.try("doctor", "--json")
			wantNotIn(t, checks, "distiller_")
		})
	}
}

func TestOpenAIStopsAtTheDailyCap(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	api := m.withOpenAI()
	m.run("config", "set", "distill.daily_calls", "1")
	m.newSession().turn("hello", "Hello.")
	m.waitingSession()
	if failure := m.flushFails("capped"); failure.Due.IsZero() || len(api.Requests()) != 1 {
		t.Errorf("after %d calls: %+v", len(api.Requests()), failure)
	}
}

func TestOpenAIKeyReachesItsEndpointAndNothingElse(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	inFile, inEnvironment := "file-"+memory.NewID(), "env-"+memory.NewID() // which redaction would not know
	m.env = append(m.env, "JIYI_API_KEY="+inEnvironment)
	api := m.withOpenAI()
	api.Always(testkit.Turn{Status: 401, Text: "Incorrect: " + inFile + " " + inEnvironment})
	m.waitingSession()
	m.flushFails("bad_key")
	wantIn(t, api.Bearer(), inEnvironment)

	file := m.write("jiyi data/api-key", inFile+"\n")
	shown, _, _ := m.try("distill")
	wantIn(t, api.Bearer(), inFile)
	for _, command := range []string{"doctor", "stats", "backup", "export"} {
		stdout, stderr, _ := m.try(command, "--json")
		shown += stdout + stderr
	}
	wantNotIn(t, shown+m.pages("/", "/settings", "/sessions"), inFile, inEnvironment)
	if holders := m.filesHolding(inFile, inEnvironment); !slices.Equal(holders, []string{file}) {
		t.Errorf("a key is in %q", holders)
	}

	check(t, os.Chmod(file, 0o644))
	shown, _, _ = m.try("doctor")
	wantIn(t, shown, "chmod 600")
}

func TestImportedHistoryReachesTheModelOnlyAfterAnEstimate(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	api := m.withOpenAI()
	for i := range 2 {
		m.newSession().record(fmt.Sprint(queuePrompt, i), "好的。")
	}
	m.run("import", "--from", "transcripts", "--yes")
	_, estimate, _ := m.try("import", "--from", "transcripts", "--distill")
	wantIn(t, estimate, "2 sessions", "2 calls", api.URL, "--yes")
	if m.run("flush"); len(api.Requests()) > 0 {
		t.Fatal("the model was called unasked")
	}
	m.run("import", "--from", "transcripts", "--distill", "--yes")
	if m.run("flush"); len(api.Requests()) != 2 {
		t.Errorf("%d calls", len(api.Requests()))
	}
}

// A small model writes poor memories, so this asks only that a real server takes
// the request and keeps to the schema.
func TestOpenAIWithARealServer(t *testing.T) {
	address := os.Getenv("JIYI_TEST_OPENAI_URL")
	if address == "" {
		t.Skip("needs a chat model's server on loopback, such as llama-server, with JIYI_TEST_OPENAI_URL=http://127.0.0.1:8080/v1")
	}
	m := newMachine(t)
	m.useEndpoint(address)
	s := m.newSession()
	s.record("We decided to use NATS JetStream for the order queue instead of Kafka, because it is simpler to run.", "Understood. Next steps: write the consumer.")
	s.hook("Stop")
	if report := ask[memory.FlushReport](m, "flush"); report.Distill.Sessions != 1 {
		t.Errorf("got %+v", report.Distill)
	}
	usage := ask[memory.Stats](m, "stats").Project.Usage
	if usage.Calls != 1 || usage.InputTokens == 0 || usage.OutputTokens == 0 {
		t.Errorf("usage is %+v", usage)
	}
	t.Logf("%+v\n%s", usage, m.run("export", "--format", "markdown"))
}
