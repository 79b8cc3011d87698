package claudecode

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/internal/atomicfile"
)

// Connection is the environment variables that decide where Claude Code sends its
// requests, on whose account, and through which proxy. The values may be secrets.
type Connection map[string]string

// AgentConnection returns the connection of the Claude Code that runs this
// process, or else of one that is started from the same shell.
func AgentConnection() Connection {
	env := Connection{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		env[name] = value
	}
	if os.Getenv("CLAUDECODE") == "1" { // it has put all of its settings into the environment
		return env.relevant()
	}
	return env.WithUserSettings()
}

// WithUserSettings applies the env blocks of the user's settings, which win over
// the environment that Claude Code starts in.
func (c Connection) WithUserSettings() Connection {
	return c.withEnvBlocks(serversPath(), SettingsPath())
}

// WithProjectSettings applies the env blocks of the settings in a project's folder.
func (c Connection) WithProjectSettings(folder string) Connection {
	return c.withEnvBlocks(filepath.Join(folder, ".claude", "settings.json"), filepath.Join(folder, ".claude", "settings.local.json"))
}

func (c Connection) withEnvBlocks(paths ...string) Connection {
	merged := Connection{}
	maps.Copy(merged, c)
	for _, path := range paths {
		data, _ := os.ReadFile(path) // Claude Code, too, goes on without a file that it cannot read
		for name, value := range gjson.GetBytes(trimBOM(data), "env").Map() {
			merged[name] = value.String()
		}
	}
	return merged.relevant()
}

// relevant drops the variables that are empty or have no bearing on the connection.
func (c Connection) relevant() Connection {
	patterns := slices.Concat(connectionVariables, c.platform().credentials)
	maps.DeleteFunc(c, func(name, value string) bool {
		return value == "" || slices.Contains(unusedVariables, name) || !matchesAny(name, patterns)
	})
	return c
}

// Differences returns the sorted names of the variables that the two do not share.
func (c Connection) Differences(other Connection) []string {
	names := slices.Concat(slices.Collect(maps.Keys(c)), slices.Collect(maps.Keys(other)))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return c[name] == other[name] })
}

// Environ returns the variables as sorted NAME=value entries.
func (c Connection) Environ() []string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(c)) {
		entries = append(entries, name+"="+c[name])
	}
	return entries
}

// Endpoint says for people where requests go, without credentials.
func (c Connection) Endpoint() string {
	p := c.platform()
	if c[p.baseURL] == "" {
		return p.name
	}
	address, err := url.Parse(strings.TrimSpace(c[p.baseURL]))
	if err != nil || address.Host == "" {
		return p.baseURL // the variable's name, since its value cannot be told from a credential
	}
	return address.Scheme + "://" + strings.ToLower(address.Host) + strings.TrimRight(address.Path, "/")
}

// EndpointID is the same for two connections whose requests go to the same
// place. It is a hash, since even the path of an address may hold a credential.
func (c Connection) EndpointID() string {
	p := c.platform()
	parts := []string{p.name, c.Endpoint()}
	if parts[1] == p.baseURL {
		parts = append(parts, c[p.baseURL])
	}
	for _, name := range p.location {
		parts = append(parts, c[name])
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// LoadConnection reads the file that SaveShellConnection wrote, which need not exist.
func LoadConnection(path string) (Connection, error) {
	var c Connection
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(trimBOM(data), &c)
	return c, err
}

// SaveShellConnection writes to a private file what AgentConnection has and the
// user's settings lack. If that is nothing, it removes the file.
func SaveShellConnection(path string) error {
	shell, inSettings := AgentConnection(), Connection{}.WithUserSettings()
	maps.DeleteFunc(shell, func(name, _ string) bool { return inSettings[name] != "" })
	if len(shell) == 0 {
		return os.RemoveAll(path)
	}
	data, err := json.MarshalIndent(shell, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(data, '\n'), 0o600)
}

func trimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }
