// Package llm puts one question to the language model that the user chose, and
// returns its JSON answer. Each provider is a Client, listed in New.
package llm

import (
	"context"
	"encoding/json"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/config"
)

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
	// Ask fails with an error that wraps a Fault, or with ctx's error if that was cancelled.
	Ask(ctx context.Context, q Question) (Answer, error)

	// Check returns the Fault that any call would meet, if that is known without making one.
	Check() error

	// Endpoint names the model and where questions go, without credentials.
	Endpoint() string

	// MaxInputTokens is how many tokens of conversation one question should hold.
	MaxInputTokens() int

	// setup returns all that the user has set for its calls, credentials included.
	setup() []string
}

// New returns the client that the settings name, if they name one.
func New(home config.Home, settings config.Distill) (Client, bool) {
	switch settings.Provider {
	case "claude":
		return newClaude(home, settings.Model), true
	case "codex":
		return newCodex(home, settings.Model), true
	case "openai":
		return openAI{baseURL: settings.BaseURL, model: settings.Model, extraBody: settings.ExtraBody, keyFile: home.APIKeyFile()}, true
	}
	return nil, false
}

// objectIn returns the JSON object in a model's text, without the reasoning, prose
// or code fence around it. It returns nil if there is no complete one.
func objectIn(text string) json.RawMessage {
	text = strings.TrimSpace(text)
	// Some chat templates open the reasoning themselves, so only its end is marked.
	if _, answer, ended := strings.Cut(text, "</think>"); ended && !json.Valid([]byte(text)) {
		text = answer
	} else if strings.HasPrefix(text, "<think>") {
		return nil
	}
	start, end := strings.IndexByte(text, '{'), strings.LastIndexByte(text, '}')
	if start < 0 || end < start || !json.Valid([]byte(text[start:end+1])) {
		return nil
	}
	return json.RawMessage(text[start : end+1])
}
