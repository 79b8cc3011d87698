package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// openAI asks any endpoint that serves OpenAI's chat completions.
type openAI struct {
	baseURL, model, keyFile string
}

func (openAI) MaxInputTokens() int { return 12_000 }

func (o openAI) Endpoint() string { return "openai (" + o.model + "), " + publicURL(o.baseURL) }

func (o openAI) Check() error {
	if o.baseURL == "" || o.model == "" {
		return NotConfigured
	}
	_, err := readKey(o.keyFile)
	return err
}

type chatRequest struct {
	Model    string        `json:"model"`
	Messages []chatMessage `json:"messages"`
	Format   chatFormat    `json:"response_format"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type chatFormat struct {
	Type   string     `json:"type"`
	Schema chatSchema `json:"json_schema,omitzero"`
}

type chatSchema struct {
	Name   string          `json:"name"`
	Strict bool            `json:"strict"`
	Schema json.RawMessage `json:"schema"`
}

type chatReply struct {
	Choices []struct {
		Message      chatMessage `json:"message"`
		FinishReason string      `json:"finish_reason"`
	} `json:"choices"`
	Usage struct {
		Input  int     `json:"prompt_tokens"`
		Output int     `json:"completion_tokens"`
		Cost   float64 `json:"cost"` // few services report it
	} `json:"usage"`
}

// Ask has the schema enforced. Some services refuse that and know only plain
// JSON, so the schema is also spelled out, and they are asked again.
func (o openAI) Ask(ctx context.Context, q Question) (Answer, error) {
	if err := o.Check(); err != nil {
		return Answer{}, err
	}
	request := chatRequest{
		Model: o.model,
		Messages: []chatMessage{
			{Role: "system", Content: q.Instructions + "\n\nAnswer with one JSON object of this schema, and nothing else:\n" + q.Schema},
			{Role: "user", Content: q.Input},
		},
		Format: chatFormat{Type: "json_schema", Schema: chatSchema{Name: "answer", Strict: true, Schema: json.RawMessage(q.Schema)}},
	}
	reply, err := o.post(ctx, request)
	if errors.Is(err, Rejected) {
		request.Format = chatFormat{Type: "json_object"}
		reply, err = o.post(ctx, request)
	}
	if err != nil {
		return Answer{}, err
	}
	return readChatReply(reply)
}

func (o openAI) post(ctx context.Context, chat chatRequest) ([]byte, error) {
	request, err := o.newRequest(ctx, chat)
	if err != nil {
		return nil, err
	}
	// A redirect would send the conversation where the user did not choose to.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, transportFault(ctx, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	switch {
	case err != nil:
		return nil, transportFault(ctx, err)
	case response.StatusCode == http.StatusOK:
		return body, nil
	case response.StatusCode == http.StatusBadRequest && saysTooLong(body):
		return nil, TooLong
	}
	return nil, faultOfStatus(response.StatusCode, BadKey)
}

func (o openAI) newRequest(ctx context.Context, chat chatRequest) (*http.Request, error) {
	key, err := readKey(o.keyFile)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(chat)
	if err != nil {
		return nil, err
	}
	const route = "/chat/completions"
	address, err := url.Parse(o.baseURL)
	if err != nil {
		return nil, NotConfigured
	}
	address.Path = strings.TrimSuffix(strings.TrimRight(address.Path, "/"), route) + route
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, NotConfigured
	}
	request.Header.Set("Content-Type", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	return request, nil
}

func transportFault(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return contextFault(ctx)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return Offline
	}
	return ServerError
}

// saysTooLong goes by wording, as services share no code for it.
func saysTooLong(body []byte) bool {
	text := strings.ToLower(string(body))
	signs := []string{"context length", "context_length", "context size", "context window", "too long", "超长"}
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

func readChatReply(body []byte) (Answer, error) {
	var reply chatReply
	if json.Unmarshal(body, &reply) != nil || len(reply.Choices) == 0 {
		return Answer{}, Rejected
	}
	choice := reply.Choices[0]
	answer := Answer{
		JSON:  objectIn(choice.Message.Content),
		Usage: memory.Usage{InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output, Cost: reply.Usage.Cost},
	}
	switch {
	case choice.FinishReason == "length":
		return answer, TooLong
	case !json.Valid(answer.JSON):
		return answer, Malformed
	}
	return answer, nil
}

// objectIn returns a reply without the reasoning or the code fence around its JSON.
func objectIn(content string) []byte {
	if strings.HasPrefix(strings.TrimSpace(content), "<think>") {
		_, content, _ = strings.Cut(content, "</think>")
	}
	start, end := strings.IndexByte(content, '{'), strings.LastIndexByte(content, '}')
	if start < 0 || end < start {
		return nil
	}
	return []byte(content[start : end+1])
}
