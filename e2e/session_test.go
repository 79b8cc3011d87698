package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// session plays Claude Code's part by hand: it writes a transcript and fires hooks.
type session struct {
	*machine
	id, transcript string
}

// hookReply is what a hook printed.
type hookReply struct {
	Specific struct {
		Context string `json:"additionalContext"`
	} `json:"hookSpecificOutput"`
	Message string `json:"systemMessage"`
}

func (m *machine) newSession() *session {
	id := strings.ToLower(rand.Text())
	return &session{m, id, filepath.Join(m.folder("claude/projects/any"), id+".jsonl")}
}

// hookCommand prepares one firing, with more of the payload's fields as key and value.
func (s *session) hookCommand(event string, fields ...string) (cmd *exec.Cmd, payload string) {
	s.tb.Helper()
	all := map[string]string{"session_id": s.id, "transcript_path": s.transcript, "cwd": s.dir, "hook_event_name": event}
	for i := 0; i < len(fields); i += 2 {
		all[fields[i]] = fields[i+1]
	}
	encoded, err := json.Marshal(all)
	check(s.tb, err)
	cmd = s.command(hookBinary)
	cmd.Env = append(cmd.Env, "CLAUDE_PROJECT_DIR="+s.dir, "CLAUDE_CODE_SESSION_ATTENDED=1")
	return cmd, string(encoded)
}

// hook fires a hook, which must exit 0 and print one valid reply or nothing.
func (s *session) hook(event string, fields ...string) (reply hookReply) {
	s.tb.Helper()
	stdout, stderr, err := output(s.hookCommand(event, fields...))
	if err != nil || stderr != "" {
		s.tb.Fatalf("%s hook: %v: %s", event, err, stderr)
	}
	if stdout != "" {
		check(s.tb, json.Unmarshal([]byte(stdout), &reply))
	}
	return reply
}

// start returns the session's briefing. It first makes sure of a server, since on
// a busy machine a hook rightly gives up on one that is slow to start.
func (s *session) start() string {
	s.tb.Helper()
	s.run("flush")
	return s.hook("SessionStart", "source", "startup").Specific.Context
}

// prompt returns what a prompt is given.
func (s *session) prompt(text string) string {
	s.tb.Helper()
	return s.hook("UserPromptSubmit", "prompt", text).Specific.Context
}

// record appends one exchange to the transcript.
func (s *session) record(prompt, answer string) {
	s.tb.Helper()
	file, err := os.OpenFile(s.transcript, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(s.tb, err)
	defer file.Close()
	_, err = file.WriteString(s.line("user", `"origin":{"kind":"human"},"promptSource":"typed","message":{"role":"user","content":`+quote(prompt)+`}`) +
		s.line("assistant", `"message":{"id":"`+rand.Text()+`","role":"assistant","content":[{"type":"text","text":`+quote(answer)+`}]}`))
	check(s.tb, err)
}

// line returns a transcript record with more fields, given as JSON.
func (s *session) line(kind, fields string) string {
	return fmt.Sprintf(`{"type":%q,"uuid":%q,"sessionId":%q,"cwd":%s,"entrypoint":"cli","timestamp":%q,%s}`+"\n",
		kind, rand.Text(), s.id, quote(s.dir), time.Now().UTC().Format(time.RFC3339Nano), fields)
}

// turn is one exchange, captured.
func (s *session) turn(prompt, answer string) {
	s.tb.Helper()
	s.record(prompt, answer)
	s.hook("Stop")
	s.run("flush")
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // cannot fail for a string
	return string(quoted)
}
