package mcp

import (
	"cmp"
	"context"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

type rememberArguments struct {
	Text  string      `json:"text" jsonschema:"in the user's language, with the reason"`
	Title string      `json:"title,omitempty"`
	Kind  memory.Kind `json:"kind,omitempty" jsonschema:"preference, decision, fix, fact or note"`
	Quote string      `json:"quote,omitempty" jsonschema:"for a preference: the words that the user typed, verbatim"`
}

func (t tools) remember(ctx context.Context, a rememberArguments) (string, error) {
	m := memory.Memory{Project: t.folder, Kind: a.Kind, Title: a.Title, Body: a.Text, Quote: strings.TrimSpace(a.Quote)}
	if m.Kind == memory.Preference || m.Kind == "" && m.Quote != "" {
		m.Kind, m.Quote = memory.Preference, cmp.Or(m.Quote, m.Body) // the text itself may be the user's words
	}
	m, err := api.Remember.Call(ctx, t.client, m)
	return "Saved as " + memory.ShortID(m.ID) + ".", err
}

type outdateArguments struct {
	ID          string `json:"id"`
	Replacement string `json:"replacement,omitempty" jsonschema:"what is true now, if anything"`
}

func (t tools) outdate(ctx context.Context, a outdateArguments) (string, error) {
	m, err := api.Outdate.Call(ctx, t.client, api.Outdated{Project: t.folder, ID: a.ID, Replacement: a.Replacement})
	return heading(m) + " is no longer given to sessions.", err
}

type feedbackArguments struct {
	ID     string        `json:"id"`
	Rating memory.Rating `json:"rating" jsonschema:"not_useful or wrong"`
}

func (t tools) feedback(ctx context.Context, a feedbackArguments) (string, error) {
	m, err := api.RateAsAgent.Call(ctx, t.client, api.AgentRating{Project: t.folder, ID: a.ID, Rating: a.Rating})
	return heading(m) + " is marked as " + string(a.Rating) + ".", err
}
