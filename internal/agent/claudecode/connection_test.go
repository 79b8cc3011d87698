package claudecode

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// inShell leaves the process only the given variables and scratch folders, with
// the given user settings.
func inShell(t *testing.T, variables Connection, settings string) {
	t.Helper()
	dir := t.TempDir()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		t.Setenv(name, "")
	}
	t.Setenv("HOME", dir)
	t.Setenv("CLAUDE_CONFIG_DIR", dir)
	for name, value := range variables {
		t.Setenv(name, value)
	}
	if err := os.WriteFile(SettingsPath(), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAgentConnection(t *testing.T) {
	const relay = "ANTHROPIC_BASE_URL"
	for name, c := range map[string]struct {
		shell    Connection
		settings string
		want     Connection
	}{
		"other variables": {Connection{"AWS_PROFILE": "p", "ANTHROPIC_MODEL": "opus", "EDITOR": "vi"}, "", Connection{}},
		"proxy and CA":    {Connection{"https_proxy": "p", "NODE_EXTRA_CA_CERTS": "/ca"}, "", Connection{"https_proxy": "p", "NODE_EXTRA_CA_CERTS": "/ca"}},
		"settings win":    {Connection{relay: "shell"}, "\uFEFF" + `{"env":{"` + relay + `":"set"}}`, Connection{relay: "set"}},
		"settings unset":  {Connection{relay: "shell"}, `{"env":{"` + relay + `":""}}`, Connection{}},
		"a cloud's keys":  {Connection{"AWS_PROFILE": "p"}, `{"env":{"CLAUDE_CODE_USE_BEDROCK":1}}`, Connection{"AWS_PROFILE": "p", "CLAUDE_CODE_USE_BEDROCK": "1"}},
		"in a session":    {Connection{"CLAUDECODE": "1"}, `{"env":{"` + relay + `":"set later"}}`, Connection{}},
	} {
		inShell(t, c.shell, c.settings)
		if got := AgentConnection(); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestEndpointIDs(t *testing.T) {
	at := func(address string) Connection { return Connection{"ANTHROPIC_BASE_URL": address} }
	bedrock := func(region string) Connection {
		return Connection{"CLAUDE_CODE_USE_BEDROCK": "true", "AWS_REGION": region}
	}
	groups := [][]Connection{
		{{}, at("https://API.anthropic.com/"), {"ANTHROPIC_API_KEY": "k", "HTTPS_PROXY": "p", "CLAUDE_CODE_USE_VERTEX": "0"}},
		{at("https://relay.example/a"), at("https://me:word@relay.example/a/?key=word")},
		{at("https://relay.example/b")},
		{at("one.example")},
		{at("two.example")},
		{bedrock("eu-west-1")},
		{bedrock("us-east-1")},
	}
	groupOf := map[string]int{}
	for i, group := range groups {
		for _, c := range group {
			if earlier, seen := groupOf[c.EndpointID()]; seen && earlier != i || strings.Contains(c.Endpoint(), "word") {
				t.Errorf("%v is %s, like %v", c, c.Endpoint(), groups[earlier])
			}
			groupOf[c.EndpointID()] = i
		}
	}
	if len(groupOf) != len(groups) {
		t.Errorf("%d ids for %d endpoints", len(groupOf), len(groups))
	}
}

func TestOnlyWhatTheSettingsLackIsSavedAndInPrivate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "env.json")
	inShell(t, Connection{"ANTHROPIC_API_KEY": "k", "ANTHROPIC_BASE_URL": "shell"}, `{"env":{"ANTHROPIC_BASE_URL":"set"}}`)
	if err := SaveShellConnection(path); err != nil {
		t.Fatal(err)
	}
	if saved, err := LoadConnection(path); err != nil || !maps.Equal(saved, Connection{"ANTHROPIC_API_KEY": "k"}) {
		t.Errorf("got %v, %v", saved, err)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}

	inShell(t, nil, "")
	if err := SaveShellConnection(path); err != nil {
		t.Fatal(err)
	}
	if saved, err := LoadConnection(path); err != nil || len(saved) > 0 {
		t.Errorf("from a plain shell: %v, %v", saved, err)
	}
}
