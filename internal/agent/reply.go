package agent

import (
	"encoding/json"
	"strings"

	"jiyi/core/memory"
)

// HookOutput returns a reply in the JSON that Claude Code defined and other agents
// adopted, or nothing for an empty reply.
func HookOutput(event Event, reply memory.Reply) ([]byte, error) {
	type specific struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	output := struct {
		Specific specific `json:"hookSpecificOutput,omitzero"`
		Message  string   `json:"systemMessage,omitempty"`
	}{Message: strings.Join(reply.Notices, "\n")}
	switch {
	case reply.Context != "":
		output.Specific = specific{event.Name, reply.Context}
	case output.Message == "":
		return nil, nil
	}
	return json.Marshal(output)
}
