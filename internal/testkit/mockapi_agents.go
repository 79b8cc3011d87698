package testkit

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"strings"
)

// Summary answers the requests that Gemini CLI and OpenCode make beside the conversation.
const Summary = "A short summary"

func (t Turn) inputTokens() int {
	if t.FullContext {
		return 900_000
	}
	return 100
}

// routeOtherAgents adds the APIs that Codex CLI, Gemini CLI and OpenCode call.
func (m *MockAPI) routeOtherAgents(mux *http.ServeMux) {
	mux.Handle("POST /v1/responses", m.serve(streamResponse))
	mux.HandleFunc("POST /v1beta/models/{call}", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.PathValue("call"), ":streamGenerateContent") {
			m.serve(streamContent)(w, r)
			return
		}
		writeContent(w, Turn{Text: Summary})
	})
	mux.HandleFunc("POST /opencode/chat/completions", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a request that was cut off shows as such
		if !bytes.Contains(body, []byte(`"tools":`)) {
			streamChat(w, Turn{Text: Summary}) // or a title, which OpenCode asks for beside the conversation
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		m.serve(streamChat)(w, r)
	})
}

// streamResponse answers as OpenAI's Responses API. A tool named "namespace.name" is a
// function, and any other is a custom tool, whose Input is text.
func streamResponse(w http.ResponseWriter, turn Turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(name, fields string) { fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q,%s}\n\n", name, fields) }
	id := rand.Text()
	event("response.created", `"response":{"id":"resp_`+id+`"}`)
	if turn.Text != "" {
		event("response.output_item.done", `"item":{"type":"message","role":"assistant","id":"msg_`+id+`","content":[{"type":"output_text","text":`+quote(turn.Text)+`}]}`)
	}
	if namespace, name, ok := strings.Cut(turn.Tool, "."); ok {
		event("response.output_item.done", fmt.Sprintf(`"item":{"type":"function_call","call_id":"call_%s","namespace":%q,"name":%q,"arguments":%s}`,
			id, namespace, name, quote(turn.Input)))
	} else if turn.Tool != "" {
		event("response.output_item.done", `"item":{"type":"custom_tool_call","call_id":"call_`+id+`","name":`+quote(turn.Tool)+`,"input":`+quote(turn.Input)+`}`)
	}
	event("response.completed", fmt.Sprintf(`"response":{"id":"resp_%s","usage":{"input_tokens":%d,"output_tokens":20,"total_tokens":%d}}`,
		id, turn.inputTokens(), turn.inputTokens()+20))
}

// streamContent answers as the Gemini API.
func streamContent(w http.ResponseWriter, turn Turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	fmt.Fprint(w, "data: ")
	writeContent(w, turn)
}

func writeContent(w io.Writer, turn Turn) {
	var parts []string
	if turn.Text != "" {
		parts = append(parts, `{"text":`+quote(turn.Text)+`}`)
	}
	if turn.Tool != "" {
		parts = append(parts, `{"functionCall":{"name":`+quote(turn.Tool)+`,"args":`+turn.Input+`}}`)
	}
	fmt.Fprintf(w, `{"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}],`+
		`"usageMetadata":{"promptTokenCount":%d,"candidatesTokenCount":20}}`+"\n\n", strings.Join(parts, ","), turn.inputTokens())
}

// streamChat answers as OpenAI's chat completions, in chunks.
func streamChat(w http.ResponseWriter, turn Turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	delta, reason := `"role":"assistant","content":`+quote(turn.Text), "stop"
	if turn.Tool != "" {
		reason = "tool_calls"
		delta += `,"tool_calls":[{"index":0,"id":"call_` + rand.Text() + `","type":"function","function":{"name":` + quote(turn.Tool) + `,"arguments":` + quote(turn.Input) + `}}]`
	}
	fmt.Fprintf(w, `data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{%s},"finish_reason":%q}],`+
		`"usage":{"prompt_tokens":%d,"completion_tokens":20}}`+"\n\ndata: [DONE]\n\n", delta, reason, turn.inputTokens())
}
