package codex

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"jiyi/internal/agent"
	"jiyi/internal/agent/settings"
	"jiyi/internal/i18n"
)

// hookState is the user's decision on one hook. jiyi reads it, and never writes it.
type hookState struct {
	TrustedHash string `toml:"trusted_hash"`
	Enabled     *bool  `toml:"enabled"`
}

// blockers returns why Codex would skip jiyi's hooks, which it does without a word.
func (c config) blockers(h settings.Hooks, hooksText string) []agent.Blocker {
	if isOff(c.Features.Hooks) {
		return []agent.Blocker{{
			Problem: i18n.Messagef("%s has all hooks turned off.", "Codex CLI"), Remedy: i18n.Messagef("Remove %s from %s.", "features.hooks", configPath()),
		}}
	}
	var skipped []string
	for _, event := range h.Events {
		for _, found := range h.Find(hooksText, event) {
			if state := c.stateOf(event, found); isOff(state.Enabled) || state.TrustedHash != trustHash(event, found.Handler) {
				skipped = append(skipped, event)
			}
		}
	}
	if len(skipped) == 0 {
		return nil
	}
	return []agent.Blocker{{
		Problem: i18n.Messagef("Codex CLI skips jiyi's hooks until you trust them: %s.", strings.Join(skipped, ", ")),
		Remedy:  i18n.Messagef("Start `codex` and trust them when it asks, or type /hooks there."),
	}}
}

func isOff(setting *bool) bool { return setting != nil && !*setting }

// stateOf finds a hook's state, which Codex keeps by the hook's file and position.
func (c config) stateOf(event string, found settings.FoundHandler) hookState {
	position := fmt.Sprintf(":%s:%d:%d", snakeCase(event), found.Group, found.Index)
	if state, ok := c.Hooks.State[hooksPath()+position]; ok {
		return state
	}
	resolved, _ := filepath.EvalSymlinks(ConfigDir()) // it holds the file that was just read
	return c.Hooks.State[filepath.Join(resolved, "hooks.json")+position]
}

// trustHash is the hash that Codex records when the user trusts a hook: that of its
// definition as JSON, with the keys sorted.
func trustHash(event string, h settings.Handler) string {
	type handler struct {
		ContextLimit int    `json:"additionalContextLimit,omitempty"`
		Async        bool   `json:"async"`
		Command      string `json:"command"`
		Timeout      int    `json:"timeout"`
		Type         string `json:"type"`
	}
	definition := struct {
		Event string    `json:"event_name"`
		Hooks []handler `json:"hooks"`
	}{snakeCase(event), []handler{{h.ContextLimit, false, h.Command, h.Timeout, h.Type}}}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(definition) // cannot fail for strings and numbers
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(encoded.Bytes())))
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
