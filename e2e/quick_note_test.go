package e2e

import (
	"strings"
	"testing"

	"jiyi/core/memory"
)

// confirmation returns the one line that the user sees for a prompt.
func (s *session) confirmation(prompt string) string {
	s.tb.Helper()
	s.run("flush")
	line := s.hook("UserPromptSubmit", "prompt", prompt).Message
	if strings.Contains(line, "\n") {
		s.tb.Errorf("more than one line: %q", line)
	}
	return line
}

func TestAQuickNoteIsSavedAtOnceAndOnlyOnce(t *testing.T) {
	t.Parallel()
	for prompt, note := range map[string]string{
		"记住：部署前先跑 make migrate":                           "部署前先跑 make migrate",
		"Remember: staging resets on Sundays.\nAt 03:00.": "staging resets on Sundays.\nAt 03:00.",
	} {
		m := newMachine(t)
		m.withOpenAI().Always(answer(strings.Replace(queueAnswer, queueBody, "A model's wording of the note.", 1))[0])
		s := m.newSession()
		line := s.confirmation(prompt)
		saved := m.theOne(memory.Note)
		wantIn(t, line, "jiyi saved "+memory.ShortID(saved.ID))

		s.turn(prompt, "Noted: "+note)
		wantIn(t, m.newSession().confirmation(prompt), memory.ShortID(saved.ID))
		for _, other := range ask[[]memory.Memory](m, "list") {
			if other.Kind != memory.Progress && (other.ID != saved.ID || other.Body != note || other.Origin != memory.ByUser || len(other.Sources) != 1) {
				t.Errorf("%q left %+v", prompt, other)
			}
		}
	}
}

func TestAQuickNoteThatIsNotSavedSaysWhy(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	s := m.newSession()
	wantIn(t, s.confirmation("remember: "+strings.Repeat("long text ", 10_000)), "64 KB")
	wantIn(t, s.confirmation("remember: <private>the merger is on Friday</private>"), "did not save", "private")
	if line := s.confirmation("Do you remember: was it Kafka?"); line != "" {
		t.Errorf("a question got %q", line)
	}
	if saved := ask[[]memory.Memory](m, "list"); len(saved) > 0 {
		t.Errorf("got %+v", saved)
	}
}

func TestClientSavesAQuickNoteOnce(t *testing.T) {
	t.Parallel()
	c := newMachine(t).withClaudeCode()
	sent := c.say("记住：部署前先跑 make migrate", answer("记住了：部署前先跑 make migrate。")).sent
	wantIn(t, sent, "saved this note as memory "+memory.ShortID(c.theOne(memory.Note).ID))
}

func TestTheStartLineSaysWhereWorkStoppedUnlessTurnedOff(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	if line := m.notice(); line != "" {
		t.Errorf("with no memory: %q", line)
	}
	m.run("add", "Releases are signed.")
	m.newSession().turn("Add refunds to the billing API.", "Done:\n- Added the POST /refunds handler.\n\nNext steps:\n- Write the migration.")
	line := m.notice()
	wantIn(t, line, "last time", "refunds", "2 memories", "tokens")
	wantNotIn(t, line, "\n")

	m.run("config", "set", "inject.announce", "false")
	if reply := m.newSession().hook("SessionStart", "source", "startup"); reply.Message != "" || reply.Specific.Context == "" {
		t.Errorf("turned off: %+v", reply)
	}
}
