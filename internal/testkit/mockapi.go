package testkit

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// Turn is one answer of a MockAPI: some text, a tool call, both, or an error.
type Turn struct {
	Text   string
	Tool   string // the name of a tool to call
	Input  string // its arguments, as JSON
	Status int    // an HTTP error, with Text as its message
	Hang   bool   // no answer, for as long as the caller waits

	// FullContext reports so many tokens that Codex CLI, Gemini CLI or OpenCode compacts its context.
	FullContext bool

	Header map[string]string // more headers of the response
	Body   string            // the whole response, with Status or else 200
}

// MockAPI stands in for the APIs of Anthropic, OpenAI and Google, on loopback.
type MockAPI struct {
	URL string

	mu       sync.Mutex
	script   []Turn
	standing Turn // the answer past the script
	requests []string
	bearer   string
	hanging  atomic.Int32
}

// NewMockAPI serves until the test ends. Past its script it answers "OK.".
func NewMockAPI(tb testing.TB) *MockAPI {
	tb.Helper()
	api := &MockAPI{standing: Turn{Text: "OK."}}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/messages", api.serve(streamMessage))
	mux.Handle("POST /v1/chat/completions", api.serve(completeChat))
	api.routeOtherAgents(mux)
	server := httptest.NewServer(mux)
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	api.URL = server.URL
	return api
}

// Env returns the variables that point Claude Code at the mock and at nothing else.
func (m *MockAPI) Env() []string {
	return []string{"ANTHROPIC_API_KEY=dummy", "ANTHROPIC_BASE_URL=" + m.URL, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1"}
}

// Script sets the next answers, and forgets the requests so far.
func (m *MockAPI) Script(turns ...Turn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests = turns, nil
}

// Always is Script with one answer to every request.
func (m *MockAPI) Always(turn Turn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.script, m.requests, m.standing = nil, nil, turn
}

// Hanging returns how many callers are waiting for an answer that never comes.
func (m *MockAPI) Hanging() int { return int(m.hanging.Load()) }

// Bearer returns the bearer token of the latest request.
func (m *MockAPI) Bearer() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.bearer
}

// Requests returns the bodies of the requests since the last Script.
func (m *MockAPI) Requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

func (m *MockAPI) next(r *http.Request) Turn {
	body, _ := io.ReadAll(r.Body) // a request that was cut off shows as such
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests, m.bearer = append(m.requests, string(body)), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	if len(m.script) == 0 {
		return m.standing
	}
	turn := m.script[0]
	m.script = m.script[1:]
	return turn
}

// serve handles what the two APIs have in common.
func (m *MockAPI) serve(answer func(http.ResponseWriter, Turn)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		turn := m.next(r)
		for name, value := range turn.Header {
			w.Header().Set(name, value)
		}
		switch {
		case turn.Body != "":
			w.WriteHeader(cmp.Or(turn.Status, http.StatusOK))
			fmt.Fprint(w, turn.Body)
		case turn.Hang:
			m.hanging.Add(1)
			defer m.hanging.Add(-1)
			<-r.Context().Done()
		case turn.Status != 0:
			w.WriteHeader(turn.Status)
			fmt.Fprintf(w, `{"type":"error","error":{"type":"api_error","message":%s}}`, quote(turn.Text))
		default:
			answer(w, turn)
		}
	}
}

func completeChat(w http.ResponseWriter, turn Turn) {
	fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%s},"finish_reason":"stop"}],`+
		`"usage":{"prompt_tokens":100,"completion_tokens":20}}`, quote(turn.Text))
}

func streamMessage(w http.ResponseWriter, turn Turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(name, fields string) { fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q%s}\n\n", name, fields) }
	blocks, stopReason := 0, "end_turn"
	block := func(start, delta string) {
		event("content_block_start", fmt.Sprintf(`,"index":%d,"content_block":%s`, blocks, start))
		event("content_block_delta", fmt.Sprintf(`,"index":%d,"delta":%s`, blocks, delta))
		event("content_block_stop", fmt.Sprintf(`,"index":%d`, blocks))
		blocks++
	}
	event("message_start", `,"message":{"id":"msg_`+rand.Text()+`","type":"message","role":"assistant","model":"claude-haiku-4-5",`+
		`"content":[],"usage":{"input_tokens":100,"output_tokens":1}}`)
	if turn.Text != "" {
		block(`{"type":"text","text":""}`, `{"type":"text_delta","text":`+quote(turn.Text)+`}`)
	}
	if turn.Tool != "" {
		stopReason = "tool_use"
		block(`{"type":"tool_use","id":"toolu_`+rand.Text()+`","name":`+quote(turn.Tool)+`,"input":{}}`,
			`{"type":"input_json_delta","partial_json":`+quote(turn.Input)+`}`)
	}
	event("message_delta", `,"delta":{"stop_reason":"`+stopReason+`"},"usage":{"output_tokens":20}`)
	event("message_stop", "")
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // cannot fail for a string
	return string(quoted)
}
