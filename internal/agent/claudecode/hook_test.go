package claudecode

import (
	"bytes"
	"encoding/json"
	"testing"

	"jiyi/core/memory"
)

func FuzzHook(f *testing.F) {
	for _, seed := range []string{
		"", "null", "[]", `{"session_id":"a","hook_ev`, `{"session_id":7}`,
		`{"session_id":"a","cwd":"/app","hook_event_name":"UserPromptSubmit","prompt":"\ud800\"}\n"}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		event, err := Adapter{}.ReadEvent(bytes.NewReader(payload))
		if err != nil {
			return
		}
		if reply, err := (Adapter{}).FormatReply(event, memory.Reply{Context: event.Prompt, Notices: []string{event.Cwd}}); err != nil || len(reply) > 0 && !json.Valid(reply) {
			t.Errorf("%q is answered with %q: %v", payload, reply, err)
		}
	})
}
