package claudecode

import (
	"path"
	"slices"
	"strings"
)

// connectionVariables are the patterns of the names that belong to a Connection
// on every platform.
var connectionVariables = []string{
	"ANTHROPIC_*", "CLAUDE_CODE_OAUTH_TOKEN", "CLAUDE_CODE_SKIP_*_AUTH", "CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS",
	"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY", "CLAUDE_CODE_USE_ANTHROPIC_AWS",
	"HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY",
	"NODE_EXTRA_CA_CERTS", "NODE_TLS_REJECT_UNAUTHORIZED", "SSL_CERT_FILE", "SSL_CERT_DIR",
	"CLAUDE_CODE_CERT_STORE", "CLAUDE_CODE_CLIENT_CERT", "CLAUDE_CODE_CLIENT_KEY*",
}

// unusedVariables match a pattern, but change nothing in a call that names its model.
var unusedVariables = []string{"ANTHROPIC_MODEL", "ANTHROPIC_LOG"}

// matchesAny ignores case, since proxy variables are written in both.
func matchesAny(name string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, strings.ToUpper(name)) // the patterns are valid
		return matched
	})
}

// platform is a service that serves Claude.
type platform struct {
	name        string
	flag        string   // the variable that turns it on
	baseURL     string   // the variable that replaces its address
	location    []string // the other variables that decide where requests go
	credentials []string // patterns of the variables that matter only here
}

var anthropicAPI = platform{name: "https://api.anthropic.com", baseURL: "ANTHROPIC_BASE_URL", location: []string{"ANTHROPIC_UNIX_SOCKET"}}

var cloudPlatforms = []platform{
	{
		name: "Amazon Bedrock", flag: "CLAUDE_CODE_USE_BEDROCK", baseURL: "ANTHROPIC_BEDROCK_BASE_URL",
		location: []string{"AWS_REGION"}, credentials: []string{"AWS_*"},
	}, {
		name: "Google Vertex AI", flag: "CLAUDE_CODE_USE_VERTEX", baseURL: "ANTHROPIC_VERTEX_BASE_URL",
		location:    []string{"CLOUD_ML_REGION", "ANTHROPIC_VERTEX_PROJECT_ID"},
		credentials: []string{"CLOUD_ML_REGION", "VERTEX_REGION_*", "GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CLOUD_*", "GCLOUD_PROJECT"},
	}, {
		name: "Microsoft Foundry", flag: "CLAUDE_CODE_USE_FOUNDRY", baseURL: "ANTHROPIC_FOUNDRY_BASE_URL",
		location: []string{"ANTHROPIC_FOUNDRY_RESOURCE"}, credentials: []string{"AZURE_*"},
	}, {
		name: "Claude Platform on AWS", flag: "CLAUDE_CODE_USE_ANTHROPIC_AWS", baseURL: "ANTHROPIC_AWS_BASE_URL",
		location: []string{"AWS_REGION", "ANTHROPIC_AWS_WORKSPACE_ID"}, credentials: []string{"AWS_*"},
	},
}

func (c Connection) platform() platform {
	for _, p := range cloudPlatforms {
		if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(c[p.flag]))) {
			return p
		}
	}
	return anthropicAPI
}
