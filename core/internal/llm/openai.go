package llm

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// openAI asks any endpoint that serves OpenAI's chat completions.
type openAI struct {
	baseURL, model, keyFile string
	extraBody               string // a JSON object of more request fields, or empty
	unsavedKey              string // if set, it is used in place of the key file
}

func (openAI) MaxInputTokens() int { return 12_000 }

func (o openAI) Endpoint() string { return "openai (" + o.model + "), " + publicURL(o.baseURL) }

// publicURL drops the parts of an address that may hold a credential.
func publicURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "?"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}

func (o openAI) setup() []string {
	key, _ := o.key() // Check reports the error
	return []string{o.baseURL, o.model, o.extraBody, key}
}

func (o openAI) Check() error {
	if o.baseURL == "" || o.model == "" {
		return NotConfigured
	}
	_, err := o.key()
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
	return readCompletion(reply, q)
}

// post returns a reply that holds a completion.
func (o openAI) post(ctx context.Context, chat chatRequest) (gjson.Result, error) {
	key, err := o.key()
	if err != nil {
		return gjson.Result{}, err
	}
	request, err := o.newRequest(ctx, chat, key)
	if err != nil {
		return gjson.Result{}, err
	}
	// A redirect would send the conversation where the user did not choose to.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return gjson.Result{}, transportFault(ctx, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return gjson.Result{}, transportFault(ctx, err)
	}
	reply := gjson.ParseBytes(body)
	if response.StatusCode == http.StatusOK && isCompletion(reply) {
		return reply, nil
	}
	return gjson.Result{}, readError(response, withoutSecrets(string(body), key))
}

func (o openAI) newRequest(ctx context.Context, chat chatRequest, key string) (*http.Request, error) {
	body, err := o.encode(chat)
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

// encode adds the user's extra fields to a request. They replace its own, and null removes one.
func (o openAI) encode(chat chatRequest) ([]byte, error) {
	body, err := json.Marshal(chat)
	if err != nil {
		return nil, err
	}
	for name, value := range gjson.Parse(o.extraBody).Map() {
		if value.Type == gjson.Null {
			body, err = sjson.DeleteBytes(body, gjson.Escape(name))
		} else {
			body, err = sjson.SetRawBytes(body, gjson.Escape(name), []byte(value.Raw))
		}
		if err != nil {
			return nil, err
		}
	}
	return body, nil
}

func transportFault(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return contextFault(ctx)
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return callError{fault: BadCertificate, message: untrusted.Error()}
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && (op.Op == "dial" || op.Op == "proxyconnect") {
		return callError{fault: Offline, message: op.Error()}
	}
	return ServerError
}
