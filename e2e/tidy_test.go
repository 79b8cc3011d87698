package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// tell is a whole session, briefing included, in which the user says one thing.
func (m *machine) tell(prompt string) {
	m.tb.Helper()
	s := m.newSession()
	s.start()
	s.turn(prompt, "OK.")
}

func TestAFactFromFiveSessionsIsOneMemoryWithFiveSources(t *testing.T) {
	t.Parallel()
	for _, distiller := range []string{"rules", "model"} {
		m := newMachine(t)
		if distiller == "model" {
			api := m.withOpenAI()
			api.Always(testkit.Turn{Text: strings.Replace(queueAnswer, `"repeats":""`, `"repeats":"m1"`, 1)})
		}
		for range 5 {
			m.tell(queuePrompt)
		}
		if decision := m.theOne(memory.Decision); len(decision.Sources) != 5 || string(decision.Origin) != distiller {
			t.Errorf("by %s: %+v", distiller, decision)
		}
	}
}

func TestWhatWasReplacedIsOnlyHistory(t *testing.T) {
	t.Parallel()
	for _, said := range [][2]string{
		{"We use Redis", "we replaced Redis with Valkey"},
		{"We use Redis for caching.", "We replaced Redis with Valkey."},
		{"我们用 Redis 做缓存。", "我们把 Redis 换成了 Valkey。"},
	} {
		m := newMachine(t)
		m.tell(said[0])
		m.tell(said[1])
		active, history := ask[[]memory.Memory](m, "list"), ask[[]memory.Memory](m, "list", "--state", "superseded")
		if len(active) != 1 || len(history) != 1 || history[0].SupersededBy != active[0].ID {
			t.Errorf("%q left %+v\nand as history %+v", said, active, history)
			continue
		}
		wantIn(t, m.run("show", active[0].ID), history[0].Title)
		given := m.newSession().start()
		wantIn(t, given, "Valkey")
		wantNotIn(t, given, memory.ShortID(history[0].ID))

		m.run("tidy", "undo", ask[[]memory.TidyRun](m, "tidy", "log")[0].ID)
		m.run("tidy")
		wantIn(t, m.run("list"), memory.ShortID(history[0].ID))
	}
}

func TestTidyProposesWhatItMayNotDo(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	var ids []string
	for _, text := range []string{"The request timeout is 30 seconds.", "The request timeout is 60 seconds.", "Deploys need a review.", "Deploys need a review."} {
		ids = append(ids, ask[memory.Memory](m, "add", text).ID)
	}
	wantIn(t, m.run("tidy", "proposals"), "Contradiction") // it does not wait for a run
	wantIn(t, m.run("tidy"), "Retired: 0. New proposals: 1.")
	wantIn(t, m.run("tidy", "proposals"), "Contradiction", "Duplicate", "30 seconds")
	for _, p := range ask[[]memory.Proposal](m, "tidy", "proposals") {
		m.run("tidy", map[memory.Reason]string{memory.Contradiction: "accept", memory.Duplicate: "dismiss"}[p.Reason], p.ID[:8])
	}
	wantIn(t, m.run("tidy"), "Nothing new")
	if retired := ask[[]memory.Memory](m, "list", "--state", "superseded"); len(retired) != 1 || fmt.Sprint(retired[0].ID, retired[0].SupersededBy) != ids[0]+ids[1] {
		t.Errorf("got %+v", retired)
	}
}

func TestTheModelIsShownWhatIsNearInMeaning(t *testing.T) {
	t.Parallel()
	const near = "Orders travel between services through a Kafka message queue."
	m := newMachine(t).withModel()
	lines := []string{`{"body":` + quote(near) + `,"created":"2025-01-01T00:00:00Z"}`}
	for _, other := range []string{
		"Logos are dark blue.", "Headings use Inter.", "Staging resets on Mondays.", "Avatars come as PNG.", "Tooltips wait a second.",
		"Invoices round half up.", "Passwords expire yearly.", "Charts start at zero.", "Dates follow ISO 8601.", "Tabs indent Makefiles.",
		"Releases need two reviewers.", "Thumbnails keep their ratio.", "Search ignores accents.", "Exports stop at 5 GB.", "Menus close on Escape.",
	} {
		lines = append(lines, `{"body":`+quote(other)+`}`)
	}
	m.run("import", m.write("in.jsonl", strings.Join(lines, "\n")))
	m.run("flush")

	api := m.withOpenAI()
	m.newSession().turn("订单的消息队列以后怎么办？", "改用别的消息中间件。")
	wantIn(t, gjson.Get(gjson.Get(api.Requests()[0], "messages.1.content").Str, "existing_memories.0.text").Str, near)

	m.run("add", "各个服务之间的订单通过消息队列传递。")
	m.run("flush")
	api.Always(testkit.Turn{Text: `{"verdicts":[{"pair":1,"verdict":"distinct"}]}`})
	m.run("tidy")
	wantIn(t, gjson.Get(api.Requests()[0], "messages.1.content").Str, near+`","newer":"各个服务`)
}
