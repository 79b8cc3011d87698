package codex

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jiyi/internal/agent/settings"
)

const defaultProvider = "openai"

// Connection is the part of the user's config.toml that decides where Codex sends
// its requests, and on whose account. It may hold secrets.
type Connection struct {
	Model string `toml:"model,omitempty"`

	Provider        string                    `toml:"model_provider,omitempty"`
	Providers       map[string]map[string]any `toml:"model_providers,inline,omitempty"` // Codex defines their keys
	OpenAIURL       string                    `toml:"openai_base_url,omitempty"`
	ChatGPTURL      string                    `toml:"chatgpt_base_url,omitempty"`
	CredentialStore string                    `toml:"cli_auth_credentials_store,omitempty"`
	LoginMethod     string                    `toml:"forced_login_method,omitempty"`
}

// LoadConnection reads the user's connection, with only the provider that is in use.
func LoadConnection() (Connection, error) {
	var c Connection
	text, err := settings.Read(configPath(), settings.TOML{})
	if err != nil {
		return c, err
	}
	if err := toml.Unmarshal([]byte(text), &c); err != nil {
		return c, err
	}
	maps.DeleteFunc(c.Providers, func(name string, _ map[string]any) bool { return name != c.Provider })
	return c, nil
}

// Endpoint says for people where requests go, without credentials.
func (c Connection) Endpoint() string {
	baseURL, _ := c.Providers[c.Provider]["base_url"].(string)
	if address, err := url.Parse(cmp.Or(baseURL, c.OpenAIURL)); err == nil && address.Host != "" {
		return address.Scheme + "://" + address.Host
	}
	return cmp.Or(c.Provider, "OpenAI")
}

// EndpointID is what a session's events have as Endpoint if it uses the same provider.
func (c Connection) EndpointID() string { return endpointID(cmp.Or(c.Provider, defaultProvider)) }

func endpointID(provider string) string {
	if provider == "" {
		return ""
	}
	sum := sha256.Sum256([]byte("codex\x00" + provider))
	return fmt.Sprintf("%x", sum[:8])
}

// Overrides returns the connection as values for -c, for a Codex that ignores the
// user's config. A token or a header goes into env, since any user can read a command line.
func (c Connection) Overrides() (overrides []string, env map[string]string, err error) {
	env = map[string]string{}
	if provider := maps.Clone(c.Providers[c.Provider]); provider != nil {
		moveSecrets(provider, env)
		c.Providers = map[string]map[string]any{c.Provider: provider}
	}
	text, err := toml.Marshal(c)
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), env, err
}

func moveSecrets(provider map[string]any, env map[string]string) {
	if token, ok := provider["experimental_bearer_token"].(string); ok {
		provider["env_key"], env["JIYI_CODEX_TOKEN"] = "JIYI_CODEX_TOKEN", token
	}
	headers, _ := provider["http_headers"].(map[string]any)
	fromEnv := map[string]any{}
	if existing, ok := provider["env_http_headers"].(map[string]any); ok {
		maps.Copy(fromEnv, existing)
	}
	for i, header := range slices.Sorted(maps.Keys(headers)) {
		variable := fmt.Sprint("JIYI_CODEX_HEADER_", i)
		fromEnv[header], env[variable] = variable, fmt.Sprint(headers[header])
	}
	provider["env_http_headers"] = fromEnv
	delete(provider, "experimental_bearer_token")
	delete(provider, "http_headers")
}
