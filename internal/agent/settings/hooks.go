package settings

import (
	"encoding/json"
	"fmt"
	"slices"

	"jiyi/internal/agent"
)

// Hooks are jiyi's hooks in a JSON file of the shape that several agents share:
// {"hooks": {EVENT: [{"hooks": [HANDLER]}]}}.
type Hooks struct {
	Binary  string
	Events  []string
	Handler func(event string) Handler
}

// Handler is one hook.
type Handler struct {
	Name         string   `json:"name,omitempty"`
	Type         string   `json:"type"`
	Command      string   `json:"command"`
	Args         []string `json:"args,omitempty"` // with these, no shell runs the command
	Timeout      int      `json:"timeout"`
	ContextLimit int      `json:"additionalContextLimit,omitempty"`
}

// FoundHandler is a jiyi's hook in a file.
type FoundHandler struct {
	Handler
	Program      agent.Program
	Group, Index int

	groupPath string
}

func (f FoundHandler) path() string { return fmt.Sprintf("%s.hooks.%d", f.groupPath, f.Index) }

// Find returns an event's hooks that run this program or another jiyi.
func (h Hooks) Find(text, event string) []FoundHandler {
	groups := Get(text, "hooks."+event)
	if !groups.IsArray() {
		return nil
	}
	var found []FoundHandler
	for g, group := range groups.Array() {
		for i, raw := range group.Get("hooks").Array() {
			var handler Handler
			_ = json.Unmarshal([]byte(raw.Raw), &handler) // a field of another type leaves the rest usable
			if program, ok := parseHandler(handler, h.Binary); ok {
				found = append(found, FoundHandler{handler, program, g, i, fmt.Sprintf("hooks.%s.%d", event, g)})
			}
		}
	}
	return found
}

// With returns a text with one hook for each event. An existing one keeps its
// position and its timeout, and a new one goes after the user's.
func (h Hooks) With(text string) string {
	for _, event := range h.Events {
		handler, found := h.Handler(event), h.Find(text, event)
		if len(found) != 1 {
			text = appendTo(h.withoutEvent(text, event), "hooks."+event, map[string][]Handler{"hooks": {handler}})
			continue
		}
		text = Set(text, found[0].path()+".command", handler.Command)
		if args := found[0].path() + ".args"; handler.Args == nil {
			text = Remove(text, args)
		} else {
			text = Set(text, args, handler.Args)
		}
	}
	return text
}

// Without returns a text with no jiyi's hooks.
func (h Hooks) Without(text string) string {
	for _, event := range h.Events {
		text = h.withoutEvent(text, event)
	}
	return text
}

func (h Hooks) withoutEvent(text, event string) string {
	for _, found := range slices.Backward(h.Find(text, event)) {
		if Get(text, found.groupPath+".hooks.#").Int() == 1 {
			text = Remove(text, found.groupPath)
		} else {
			text = Remove(text, found.path())
		}
	}
	return text
}

// Installation returns which of the hooks the text of the file at path has.
func (h Hooks) Installation(path, text string) agent.Installation {
	installed := agent.Installation{HooksFile: path}
	for _, event := range h.Events {
		found := h.Find(text, event)
		if len(found) == 0 {
			installed.MissingEvents = append(installed.MissingEvents, event)
		}
		for _, handler := range found {
			installed.Hooks = append(installed.Hooks, handler.Program)
		}
	}
	return installed
}
