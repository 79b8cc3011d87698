package e2e

import (
	"fmt"
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestLookingThingsUpByWhenTheyWereSaid(t *testing.T) {
	m := newMachine(t)
	old := fmt.Sprintf(`{"body":"The queue ran on RabbitMQ.","created":%q}`, time.Now().AddDate(0, 0, -20).Format(time.RFC3339))
	m.pipe(old, "import", "-")
	s := m.newSession()
	s.turn("We decided to run the queue on NATS instead of Kafka.", "Done:\n- Moved the queue.\n\nNext steps:\n- Remove the old consumer.")
	s.turn("what colour is the mascot?", "It is a teal axolotl.")
	for range 31 {
		m.newSession().start()
	}
	m.run("flush")

	tools := m.mcp()
	for name, listed := range map[string]func(since, until string) string{
		"list":     func(since, until string) string { return m.run("list", "--since", since, "--until", until) },
		"search":   func(since, until string) string { return m.run("search", "queue", "--since", since, "--until", until) },
		"timeline": func(since, until string) string { return m.run("timeline", "--since", since, "--until", until) },
		"MCP": func(since, until string) string {
			return tools.call("search", "query", "queue", "since", since, "until", until)
		},
	} {
		t.Run(name, func(t *testing.T) {
			lately, before := listed("昨天", ""), listed("", "3 days ago")
			wantIn(t, lately, "NATS")
			wantNotIn(t, lately, "RabbitMQ")
			wantIn(t, before, "RabbitMQ")
			wantNotIn(t, before, "NATS")
		})
	}
	wantIn(t, m.run("recap"), "old consumer")
	wantIn(t, tools.call("recent", "since", "yesterday"), "old consumer")
	wantIn(t, m.run("recap", "--until", "7d"), "No session was captured in that period.")
	if found := ask[[]memory.Exchange](m, "search", "--sources", "mascot", "--until", "7d"); len(found) > 0 {
		t.Errorf("an exchange of today is found: %+v", found)
	}
	wantIn(t, tools.call("search", "query", "mascot"), "[exchange ", "axolotl")
	if _, stderr, err := m.try("list", "--since", "soon"); err == nil {
		t.Error("a time that is none is taken")
	} else {
		wantIn(t, stderr, `"soon" is not a time`)
	}
}
