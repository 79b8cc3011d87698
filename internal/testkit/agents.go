package testkit

import (
	"os"
	"os/exec"
	"testing"
)

// Codex returns the real Codex CLI, on the same terms as ClaudeCode.
func Codex(tb testing.TB) string { tb.Helper(); return npmClient(tb, "codex", "0.177.3") }

// Gemini returns the real Gemini CLI, on the same terms as ClaudeCode.
func Gemini(tb testing.TB) string { tb.Helper(); return npmClient(tb, "gemini", "0.72.0") }

// OpenCode returns the real OpenCode, on the same terms as ClaudeCode.
func OpenCode(tb testing.TB) string { tb.Helper(); return npmClient(tb, "opencode", "1.19.5") }

func npmClient(tb testing.TB, name, version string) string {
	tb.Helper()
	path := Repo(".cache", name+"-"+version, "node_modules", ".bin", name)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs %s, which `make test` installs: %v", name, err)
	}
	return path
}

// Node returns the program that npm's clients need on their PATH.
func Node(tb testing.TB) string {
	tb.Helper()
	path, err := exec.LookPath("node")
	if err != nil {
		tb.Skipf("needs Node.js: %v", err)
	}
	return path
}

// CodexConfig returns a config.toml that points Codex CLI at the mock and at nothing else.
func (m *MockAPI) CodexConfig() string {
	return `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }

[model_providers.mock]
name = "mock"
base_url = "` + m.URL + `/v1"
wire_api = "responses"
experimental_bearer_token = "dummy"
request_max_retries = 0
stream_max_retries = 0
`
}

// GeminiSettings go with GeminiEnv.
const GeminiSettings = `{
  // A key from the environment, and no calls but those to the model.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "tools": {"useRipgrep": false}
}
`

// GeminiEnv returns the variables that point Gemini CLI at the mock.
func (m *MockAPI) GeminiEnv() []string {
	return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + m.URL, "GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true"}
}

// OpenCodeEnv returns the variables that point OpenCode at the mock and at nothing else.
func (m *MockAPI) OpenCodeEnv() []string {
	return []string{
		"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true",
		`OPENCODE_CONFIG_CONTENT={"model":"mock/model","autoupdate":false,"enabled_providers":["mock"],"provider":{"mock":{"npm":"@ai-sdk/openai-compatible",` +
			`"options":{"baseURL":"` + m.URL + `/opencode","apiKey":"dummy"},"models":{"model":{"limit":{"context":200000,"output":8000}}}}}}`,
	}
}
