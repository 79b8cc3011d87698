package e2e

import (
	"os"
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestWithCaptureOffNothingIsStoredOrSent(t *testing.T) {
	t.Parallel()
	const secret = "Zyxquorbel"
	m := newMachine(t)
	api := m.withOpenAI()
	id := ask[memory.Memory](m, "add", "The request timeout is 30 seconds.").ID
	m.importMemories(memory.Memory{Body: "The request timeout is 60 seconds."}) // a pair for the model to judge
	s := m.newSession()
	s.start()
	m.run("projects", "set", "--capture=false")

	tools := m.mcp()
	for _, result := range []string{
		tools.call("remember", "text", "We buy from "+secret),
		tools.call("outdate", "id", id, "replacement", "Ask "+secret),
		tools.call("outdate", "id", id),
	} {
		wantIn(t, result, "error: ", "capture is off")
	}
	wantIn(t, m.run("tidy"), "Capture is off")
	s.prompt("We decided to buy from " + secret)
	s.record("We decided to buy from "+secret, "OK.") // interrupted, so no hook follows
	m.run("projects", "set", "--capture")
	if requests := api.Requests(); len(requests) > 0 {
		t.Errorf("the model was sent %q", requests)
	}

	said, err := os.ReadFile(s.transcript)
	check(t, err)
	fork := m.newSession()
	fork.record("hello", "Hello.")
	fork.append(strings.ReplaceAll(string(said), `"sessionId":`+quote(s.id), `"sessionId":`+quote(fork.id)))
	fork.turn("We decided to use Valkey for the cache.", "OK.")
	s.turn("Go on.", "OK.")
	wantIn(t, m.run("search", "--sources", "Valkey"), "Valkey")
	if holders := m.filesHolding(secret); len(holders) > 0 || ask[memory.Memory](m, "show", id).State != memory.Active {
		t.Errorf("it is in %q, or the memory was retired", holders)
	}
}
