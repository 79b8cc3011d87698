package e2e

import (
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

var agentNotes = map[memory.Agent]string{
	memory.ClaudeCode: "staging runs on the host named heron",
	memory.Codex:      "发票号一律以 FP 开头",
	memory.Gemini:     "the linter is configured in tools/lint.cfg",
	memory.OpenCode:   "每周四下午冻结发布分支",
}

// typeANoteInEach runs each agent's client once on one machine. Each must be given the notes before its own.
func typeANoteInEach(m *machine) (clients []agentClient, typed []string) {
	m.tb.Helper()
	for _, name := range memory.Agents() {
		clients = append(clients, m.client(name))
	}
	m.run("init", "--yes", "--agent", "claude,codex,gemini,opencode")
	for _, c := range clients {
		wantIn(m.tb, c.say("remember: "+agentNotes[c.name], nil).given(), typed...)
		typed = append(typed, agentNotes[c.name])
	}
	return clients, typed
}

func TestEachAgentSavesANoteAndIsGivenTheEarlierOnes(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	typeANoteInEach(m)
	saved := map[memory.Agent]string{}
	for _, note := range ask[[]memory.Memory](m, "list") {
		if d := ask[memory.Detail](m, "show", note.ID); d.Kind != memory.Progress {
			saved[d.Agent] += d.Body
		}
	}
	if !maps.Equal(saved, agentNotes) {
		t.Errorf("saved %q", saved)
	}
}

func TestANoteTypedInEachAgentReachesTheOthers(t *testing.T) {
	testkit.FullOnly(t)
	clients, typed := typeANoteInEach(newMachine(t))
	for _, c := range clients {
		wantIn(t, c.say("Go on.", nil).given(), typed...)
	}
}

// storedExchanges stops the server, and returns the exchanges of all sessions by their time.
func (m *machine) storedExchanges() (all []memory.Exchange) {
	m.tb.Helper()
	recaps := ask[[]memory.Recap](m, "recap")
	m.run("stop")
	c, err := core.Open(m.data, slog.New(slog.DiscardHandler))
	check(m.tb, err)
	defer c.Close()
	for _, recap := range recaps {
		timeline, err := c.Timeline(m.tb.Context(), recap.ID)
		check(m.tb, err)
		for _, step := range timeline.Steps {
			if step.Exchange != nil {
				all = append(all, *step.Exchange)
			}
		}
	}
	slices.SortFunc(all, func(a, b memory.Exchange) int { return a.Created.Compare(b.Created) })
	return all
}

func TestAnAgentsWorkIsCapturedOnce(t *testing.T) {
	testkit.FullOnly(t)
	for _, name := range otherAgents {
		t.Run(string(name), func(t *testing.T) {
			const note, failure = "Deploys go through the host named heron.", "ModuleNotFoundError: No module named 'yarrow'"
			c := newMachine(t).connectedClient(name)
			c.run("add", note)
			c.write("code/app/check.sh", "cat made.txt 2>/dev/null && exit 0\necho \""+failure+"\" >&2\nexit 1\n")

			first := c.say("测试失败了，帮我修一下", []testkit.Turn{c.shell("sh check.sh"), c.create("made.txt"), c.shell("sh check.sh"), {Text: "缺少 made.txt，已补上。"}})
			wantIn(t, first.given(), note)
			session := ask[[]memory.Recap](c.machine, "recap")[0].ID
			wantIn(t, c.run("recap"), name.Title(), name.ResumeCommand()+" "+session)
			resume := strings.Fields(name.ResumeCommand() + " " + session)[1:]
			if name == memory.Codex {
				resume, c.fork = append(resume, "-"), []string{"fork", session, "-"}
			}
			c.say("Now the second part.", answer("The second part is done."), resume...)
			if times := strings.Count(c.lastRequest(), note); times != 1 {
				t.Errorf("after a resume, the model has the note %d times", times)
			}
			want := []string{"测试失败了，帮我修一下 → 缺少 made.txt，已补上。", "Now the second part. → The second part is done."}
			if c.fork != nil {
				c.say("Try another way.", answer("It works too."), c.fork...)
				want = append(want, "Try another way. → It works too.")
			}
			if again := ask[memory.Imported](c.machine, "import", "--from", "transcripts"); again.Added+again.Updated+again.Refused > 0 {
				t.Errorf("an import found more: %+v", again)
			}

			elsewhere := newMachine(t)
			elsewhere.env = append(elsewhere.env, "HOME="+c.home)
			elsewhere.dir = c.dir
			elsewhere.run("import", "--from", "transcripts")
			wantExchanges(c.machine, want, failure)
			wantExchanges(elsewhere, want, failure)
		})
	}
}

// wantExchanges checks that m has stored exactly the turns, the first with its failure and its new file, and no injected text.
func wantExchanges(m *machine, turns []string, failure string) {
	m.tb.Helper()
	exchanges := m.storedExchanges()
	var got []string
	for _, e := range exchanges {
		got = append(got, e.Prompt+" → "+e.Answer)
	}
	if !slices.Equal(got, turns) {
		m.tb.Fatalf("stored %q", got)
	}
	e := exchanges[0]
	keptFailure := len(e.Failures) == 1 && e.Failures[0].Error == failure && e.Failures[0].Worked == "sh check.sh"
	if !keptFailure || !slices.Equal(e.Files, []string{"made.txt"}) {
		m.tb.Errorf("stored %+v", e)
	}
	wantNotIn(m.tb, fmt.Sprint(exchanges), "heron", "jiyi-memory")
}

func TestAnUnknownPayloadGetsNoReplyFromAnyAgentsHook(t *testing.T) {
	m := newMachine(t)
	for _, name := range append(memory.Agents(), "unknown") {
		for _, payload := range []string{"", "{", `[1]`, `{"hook_event_name":"Later","session_id":"a"}`, `{"hook_event_name":7}`} {
			if stdout, stderr, err := output(m.command(binary, "hook", "--agent", string(name)), payload); stdout+stderr != "" || err != nil {
				t.Errorf("%s, %q: %q %q %v", name, payload, stdout, stderr, err)
			}
		}
	}
}

func TestALongChineseBriefingReachesEachAgentWhole(t *testing.T) {
	testkit.FullOnly(t)
	for _, name := range otherAgents {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).connectedClient(name)
			c.run("config", "set", "inject.start_tokens", "3000")
			const count = 80
			var lines strings.Builder
			for i := range count {
				fmt.Fprintf(&lines, `{"pinned":true,"body":"第%d条：%s"}`+"\n", i, strings.Repeat(string(rune('甲'+i))+"号仓库的货物要先登记再出库，", 12))
			}
			c.pipe(lines.String(), "import", "-")
			want := ask[memory.Block](c.machine, "context").Text
			if given := strings.Count(want, "条："); given == 0 || given == count {
				t.Fatalf("%d memories do not show a full budget", given)
			}
			wantIn(t, c.say("继续", nil).sent, strings.Split(want, "\n")...)
		})
	}
}

func TestAnInstructionFileHoldsAMemoryBackFromItsAgentOnly(t *testing.T) {
	const note = "Invoices are numbered per calendar year."
	m := newMachine(t)
	id := ask[memory.Memory](m, "add", note).ID
	m.run("flush")
	briefing := func(name memory.Agent, event string) string {
		payload := `{"session_id":"` + memory.NewID() + `","source":"startup","prompt":"hello","cwd":` + quote(m.dir) + `,"hook_event_name":"` + event + `"}`
		return m.pipe(payload, "hook", "--agent", string(name))
	}
	events := map[memory.Agent]string{memory.ClaudeCode: "SessionStart", memory.Codex: "SessionStart", memory.Gemini: "BeforeAgent", memory.OpenCode: "chat.message"}
	for _, step := range []struct {
		agent    memory.Agent
		file     string
		heldBack []memory.Agent
	}{
		{memory.Gemini, "GEMINI.md", []memory.Agent{memory.Gemini}},
		{memory.Codex, "AGENTS.md", []memory.Agent{memory.Codex, memory.OpenCode}},
		{memory.ClaudeCode, "CLAUDE.md", []memory.Agent{memory.ClaudeCode, memory.OpenCode}},
	} {
		wantIn(t, m.run("promote", id, "--yes", "--agent", string(step.agent)), step.file)
		for name, event := range events {
			if given := strings.Contains(briefing(name, event), note); given == slices.Contains(step.heldBack, name) {
				t.Errorf("with %s, given to %s: %v", step.file, name, given)
			}
		}
		check(t, os.Remove(filepath.Join(m.dir, step.file)))
	}
}
