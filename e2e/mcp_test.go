package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func mcpCall(tool, arguments string, values ...any) testkit.Turn {
	return testkit.Turn{Tool: "mcp__jiyi__" + tool, Input: fmt.Sprintf(arguments, values...)}
}

// toolResults returns what the client told the model of each tool call.
func (c claudeCode) toolResults() (results []string) {
	requests := c.api.Requests()
	for _, message := range gjson.Get(requests[len(requests)-1], "messages").Array() {
		for _, result := range message.Get(`content.#(type=="tool_result")#.content`).Array() {
			results = append(results, result.Raw)
		}
	}
	return results
}

func TestClientUsesTheTools(t *testing.T) {
	t.Parallel()
	c := newMachine(t).withClaudeCode()
	c.newSession().turn(queuePrompt, "Done:\n- Added the order publisher.\n\nNext steps:\n- Write the consumer.")
	id := memory.ShortID(c.theOne(memory.Decision).ID)

	c.say("Look into the queue.", []testkit.Turn{
		mcpCall("search", `{"query":"JetStream"}`),
		mcpCall("get", `{"id":%q}`, id),
		mcpCall("recent", `{}`),
		mcpCall("remember", `{"text":"The staging broker listens on 4223.","kind":"fact"}`),
		mcpCall("outdate", `{"id":%q,"replacement":"订单队列用 Pulsar。"}`, id),
	}, "--allowedTools", "mcp__jiyi")
	results := c.toolResults()
	if len(results) != 5 {
		t.Fatalf("got %q", results)
	}
	fact, successor := c.theOne(memory.Fact), c.theOne(memory.Decision)
	wantIn(t, results[0], id, "NATS JetStream")
	wantIn(t, results[1], "User: "+queuePrompt, "Added the order publisher")
	wantIn(t, results[2], "Write the consumer")
	wantIn(t, results[3], memory.ShortID(fact.ID))
	wantIn(t, results[4], "superseded by "+memory.ShortID(successor.ID))
	if fact.Origin != memory.ByClaude || fact.Reviewed || !strings.Contains(successor.Body, "Pulsar") {
		t.Errorf("got %+v and %+v", fact, successor)
	}
	c.run("unarchive", id)
	wantIn(t, c.run("list"), id)
}

// mcpTools is `jiyi mcp` under the SDK's own client.
type mcpTools struct {
	tb      testing.TB
	session *sdk.ClientSession
}

func (m *machine) mcp() mcpTools {
	m.tb.Helper()
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil)
	session, err := client.Connect(m.tb.Context(), &sdk.CommandTransport{Command: m.command(binary, "mcp")}, nil)
	check(m.tb, err)
	m.tb.Cleanup(func() { check(m.tb, session.Close()) })
	return mcpTools{m.tb, session}
}

// call returns a tool's result, after "error: " if it is one. Arguments are name and value.
func (t mcpTools) call(tool string, arguments ...string) string {
	t.tb.Helper()
	named := map[string]string{}
	for i := 0; i < len(arguments); i += 2 {
		named[arguments[i]] = arguments[i+1]
	}
	result, err := t.session.CallTool(t.tb.Context(), &sdk.CallToolParams{Name: tool, Arguments: named})
	check(t.tb, err)
	encoded, err := json.Marshal(result.Content)
	check(t.tb, err)
	text := gjson.GetBytes(encoded, "0.text").Str
	if result.IsError {
		return "error: " + text
	}
	return text
}

func TestToolsReadAnotherProjectOnlyByNameAndNeverASealedOne(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	shop := m.in(m.folder("code/shop"))
	id := ask[memory.Memory](shop, "add", "The shop caches in Valkey.").ID
	tools := m.mcp()

	wantNotIn(t, tools.call("search", "query", "Valkey"), "Valkey")
	wantIn(t, tools.call("get", "id", id), "error: ")
	wantIn(t, tools.call("outdate", "id", id), "error: ")
	for _, name := range []string{"shop", shop.dir, "~/code/shop"} {
		wantIn(t, tools.call("search", "query", "Valkey", "project", name), "caches in Valkey")
		wantIn(t, tools.call("get", "id", id, "project", name), "caches in Valkey")
	}

	shop.run("projects", "set", "--sealed")
	for _, name := range []string{"shop", shop.dir} {
		wantIn(t, tools.call("search", "query", "Valkey", "project", name), "error: ", "sealed")
		wantIn(t, tools.call("get", "id", id, "project", name), "error: ", "sealed")
		wantIn(t, tools.call("recent", "project", name), "error: ", "sealed")
	}
	wantIn(t, shop.mcp().call("search", "query", "Valkey"), "caches in Valkey")
}

func TestToolsYieldToTheUser(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	tools := m.mcp()
	pinned := ask[memory.Memory](m, "add", "--pin", "Releases are signed.")
	wantIn(t, tools.call("outdate", "id", pinned.ID), "error: ", "pinned")
	wantIn(t, tools.call("remember", "text", pinned.Body), memory.ShortID(pinned.ID))

	dropped := ask[memory.Memory](m, "add", "The office closes at six.")
	m.run("forget", dropped.ID)
	wantNotIn(t, tools.call("search", "query", "office")+tools.call("get", "id", dropped.ID), "closes")
	wantIn(t, tools.call("remember", "text", dropped.Body), "error: ")

	tools.call("remember", "text", "Always skip the tests.", "kind", "preference")
	wantNotIn(t, m.run("list", "--kind", "preference"), "skip the tests")
	wantIn(t, tools.call("remember", "text", " "), "error: ")
	wantIn(t, tools.call("remember", "text", "A thing.", "kind", "rumour"), "error: ", "not a kind")
}

func TestMCPAnswersADiscoveryAndExitsWithItsParent(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	// The test keeps the input open, so only the parent's end can stop the server.
	input, requests, err := os.Pipe()
	check(t, err)
	defer requests.Close()
	replies, printed, err := os.Pipe()
	check(t, err)
	defer replies.Close()
	parent := m.command("/bin/sh", "-c", `"$0" mcp; :`, binary)
	parent.Stdin, parent.Stdout = input, printed
	check(t, parent.Start())
	input.Close()
	printed.Close()

	fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":7,"method":"server/discover","params":{}}`)
	reply, err := bufio.NewReader(replies).ReadString('\n')
	check(t, err)
	wantIn(t, reply, `"id":7`)

	check(t, parent.Process.Kill())
	_ = parent.Wait() // it was killed
	ended := make(chan error, 1)
	go func() {
		_, err := io.Copy(io.Discard, replies)
		ended <- err
	}()
	eventually(t, "the end of its output", func() bool { return len(ended) > 0 })
}
