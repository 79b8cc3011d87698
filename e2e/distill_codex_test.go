package e2e

import (
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

func TestCodexDistillsOnlyAtTheProviderThatASessionUsed(t *testing.T) {
	testkit.FullOnly(t)
	m := newMachine(t)
	m.env = append(m.env, "PATH="+testkit.BinDir(t, testkit.Codex(t), testkit.Node(t)))
	api := m.client(memory.Codex).api
	m.run("init", "--yes", "--agent", "codex", "--distiller", "codex")
	endSession := func(id, provider, prompt string) {
		api.Script(testkit.Turn{Text: queueAnswer})
		transcript := m.writeCodexSession(id, provider, prompt)
		m.run("flush") // on a busy machine a hook rightly gives up on a server that is still starting
		m.pipe(`{"hook_event_name":"SessionEnd","session_id":"`+id+`","transcript_path":`+quote(transcript)+`}`, "hook", "--agent", "codex")
		_, _, _ = m.try("flush") // the test checks what came of it
	}

	endSession("s1", "mock", queuePrompt)
	wantIn(t, m.theOne(memory.Decision).Body, queueBody)
	if all := ask[memory.Stats](m, "stats").All; all.Sessions != 1 || all.Usage.Calls != 1 {
		t.Errorf("counts %+v", all)
	}

	endSession("s2", "other", "We decided to bank with Marmalade Trust, because it has an API.")
	checks, _, _ := m.try("doctor")
	if wantIn(t, checks, "Codex CLI used one provider for this work"); len(api.Requests()) > 0 {
		t.Error("the session was sent")
	}
}
