package llm

import (
	"context"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// probeTimeout leaves a local server time to load its model.
const probeTimeout = 90 * time.Second

// Probe asks a client for a greeting, in the way that every question is asked.
// The call holds nothing of the user's, and does not wait for other calls. It
// counts towards the daily cap, on no project's account.
func (m *Meter) Probe(ctx context.Context, client Client) (greeting string, usage memory.Usage, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	answer, err := m.call(ctx, client, "", Question{
		Instructions: `This is a connection test. Put one short sentence in "greeting".`,
		Input:        i18n.Of(ctx).T("Say hello in English."),
		Schema:       `{"type":"object","properties":{"greeting":{"type":"string"}},"required":["greeting"],"additionalProperties":false}`,
	})
	if err != nil {
		return "", answer.Usage, err
	}
	if greeting = strings.TrimSpace(gjson.GetBytes(answer.JSON, "greeting").Str); greeting == "" {
		return "", answer.Usage, callError{fault: Malformed, message: string(answer.JSON)}
	}
	return greeting, answer.Usage, nil
}
