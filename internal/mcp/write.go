package mcp

import (
	"context"

	"jiyi/core/memory"
	"jiyi/internal/api"
)

type rememberArguments struct {
	Text  string      `json:"text" jsonschema:"in the user's language, with the reason"`
	Title string      `json:"title,omitempty"`
	Kind  memory.Kind `json:"kind,omitempty" jsonschema:"decision, fix, fact or note"`
}

func (t tools) remember(ctx context.Context, a rememberArguments) (string, error) {
	m, err := api.Remember.Call(ctx, t.client, memory.Memory{Project: t.folder, Kind: a.Kind, Title: a.Title, Body: a.Text})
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
