package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"

	"jiyi/internal/claudecode"
)

// claudeEndpoint returns where Claude Code's user settings send its requests.
func claudeEndpoint() string {
	var settings struct {
		Env struct {
			BaseURL string          `json:"ANTHROPIC_BASE_URL"`
			Bedrock json.RawMessage `json:"CLAUDE_CODE_USE_BEDROCK"`
			Vertex  json.RawMessage `json:"CLAUDE_CODE_USE_VERTEX"`
			Foundry json.RawMessage `json:"CLAUDE_CODE_USE_FOUNDRY"`
		} `json:"env"`
	}
	// Claude Code, too, goes on without settings that it cannot read.
	data, _ := os.ReadFile(filepath.Join(claudecode.ConfigDir(), "settings.json"))
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &settings)

	switch env := settings.Env; {
	case isOn(env.Bedrock):
		return "Amazon Bedrock"
	case isOn(env.Vertex):
		return "Google Vertex AI"
	case isOn(env.Foundry):
		return "Microsoft Foundry"
	}
	return publicURL(cmp.Or(settings.Env.BaseURL, "https://api.anthropic.com"))
}

func isOn(value json.RawMessage) bool {
	text := string(bytes.Trim(value, `"`))
	return text == "1" || text == "true"
}
