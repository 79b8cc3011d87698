package e2e

import (
	"os"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTranscriptsThatYieldNothingAreReported(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	s := m.newSession()
	s.start()
	s.prompt("add the export")
	check(t, os.WriteFile(s.transcript, []byte(`{"kind":"human_turn","text":"add the export"}`+"\n"), 0o600))
	s.hook("Stop")
	m.run("flush")

	diagnosis, _, _ := m.try("doctor")
	wantIn(t, diagnosis, "1 session had prompts", s.transcript)
	next := m.newSession()
	wantIn(t, next.hook("SessionStart", "source", "startup").Message, "found no conversation")

	next.prompt("hello")
	next.turn("hello", "Hello.")
	diagnosis, _, _ = m.try("doctor")
	wantNotIn(t, diagnosis+m.newSession().hook("SessionStart", "source", "startup").Message, "had prompts", "found no conversation")
}

func TestAMemorysEvidenceIsShown(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	s := m.newSession()
	call := func(id, command string) string {
		return s.line("assistant", `"message":{"content":[{"type":"tool_use","id":"`+id+`","name":"Bash","input":{"command":`+quote(command)+`}}]}`)
	}
	result := func(id, fields string) string {
		return s.line("user", `"message":{"content":[{"type":"tool_result","tool_use_id":"`+id+`",`+fields+`}]}`)
	}
	refusal := result("1", `"is_error":true,"content":"The user doesn't want to proceed. To tell you how, the user said:\nleave the build folder"`)
	check(t, os.WriteFile(s.transcript, []byte(s.line("user", `"message":{"content":"test it"}`)+call("1", "rm -rf build")+refusal+
		call("2", "npm run <i>test")+result("2", `"is_error":true,"content":"Exit code 127\nsh: npm: command not found"`)+
		call("3", "pnpm run <i>test")+result("3", `"content":"ok"`)), 0o600))
	s.hook("Stop")
	m.run("flush")
	source := gjson.Get(refusal, "uuid").Str
	const id = "evidence1234567"
	m.pipe(`{"id":"`+id+`","kind":"fix","body":"Use pnpm.","quote":"leave the <b>build","fix_status":"Confirmed","sources":["`+source+`"],"session_count":"3"}`, "import", "-")

	shown := []string{"shell rm -rf build", "Failed: npm run <i>test", "command not found", "Then worked: pnpm run <i>test"}
	wantIn(t, m.run("show", id), append(shown, "leave the <b>build", "Confirmed to work", "3 sessions")...)
	wantIn(t, m.mcp().call("get", "id", id), append(shown, "leave the <b>build", "Fix status: confirmed", "3 sessions")...)
	tab := m.dashboard("/memories/" + id)
	for _, text := range []string{"leave the <b>build", "Confirmed to work", "3 sessions"} {
		tab.see(".properties", text)
	}
	tab.visit("/sessions/" + s.id)
	for _, text := range shown {
		tab.see(".exchange pre", text)
	}
	tab.audit()

	for line, problem := range map[string]string{`{"body":"x","fix_status":"done"}`: "not a fix's status", `{"body":"x","session_count":-1}`: "whole number"} {
		stdout, stderr, _ := output(m.command(binary, "import", "-"), line)
		wantIn(t, stdout+stderr, problem)
	}
}
