// Package llm puts one question to the language model that the user chose, and
// returns its JSON answer.
package llm

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/config"
)

// deadline is how long one call may take. A local model on a laptop needs minutes.
const deadline = 5 * time.Minute

// maxReplyBytes bounds what is read from a model.
const maxReplyBytes = 4 << 20

// Question is what a model is asked. All of it must be redacted.
type Question struct {
	Instructions string
	Input        string
	Schema       string // the JSON Schema of the answer
}

// Answer is what a model said, which nothing has checked yet.
type Answer struct {
	JSON  json.RawMessage
	Usage memory.Usage // set on a failure too
}

// Client is a way to reach a model.
type Client interface {
	// Ask fails with a Fault, or with ctx's error if that was cancelled.
	Ask(ctx context.Context, q Question) (Answer, error)

	// Check returns the Fault that any call would meet, if that is known without making one.
	Check() error

	// Endpoint names the model and where questions go, without credentials.
	Endpoint() string

	// MaxInputTokens is how many tokens of conversation one question should hold.
	MaxInputTokens() int
}

// New returns the client that the settings name, if they name one.
func New(home config.Home, settings config.Distill) (Client, bool) {
	switch settings.Provider {
	case "claude":
		return claude{folder: string(home), model: settings.Model}, true
	case "openai":
		return openAI{baseURL: settings.BaseURL, model: settings.Model, keyFile: home.Path(keyFileName)}, true
	}
	return nil, false
}

// contextFault returns the error of a call whose context has ended.
func contextFault(ctx context.Context) error {
	if errors.Is(context.Cause(ctx), context.DeadlineExceeded) {
		return TimedOut
	}
	return ctx.Err()
}

// publicURL drops the parts of an address that may hold a credential.
func publicURL(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "?"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String()
}
