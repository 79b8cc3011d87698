package llm

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
)

// claude asks through the user's own `claude -p`, on its account.
type claude struct {
	folder string // where it runs
	model  string

	// connection is read once, so that a call goes to the endpoint that was checked.
	connection func() (claudecode.Connection, error)
}

func newClaude(home config.Home, model string) claude {
	return claude{folder: string(home), model: cmp.Or(model, "haiku"), connection: sync.OnceValues(func() (claudecode.Connection, error) {
		saved, err := claudecode.LoadConnection(home.ClaudeEnvFile())
		return saved.WithUserSettings(), err
	})}
}

func (claude) MaxInputTokens() int { return 60_000 }

func (claude) agent() memory.Agent { return memory.ClaudeCode }

func (c claude) Endpoint() string {
	connection, _ := c.connection() // Check reports the error
	return "claude (" + c.model + "), " + connection.Endpoint()
}

func (c claude) endpointID(folder string) string {
	connection, _ := c.connection() // Check reports the error
	if folder != "" {
		connection = connection.WithProjectSettings(folder)
	}
	return connection.EndpointID()
}

func (c claude) setup() []string {
	connection, _ := c.connection() // Check reports the error
	return append(connection.Environ(), c.model)
}

func (c claude) Check() error {
	if _, err := exec.LookPath("claude"); err != nil {
		return NoClient
	}
	if _, err := c.connection(); err != nil {
		return BadEnvFile
	}
	return nil
}

// claudeOverrides turns off the user's settings that would change the request, its price or its answer.
const claudeOverrides = `{"disableAllHooks":true,"outputStyle":"default","language":"","advisorModel":"","fastMode":false,"fallbackModel":[]}`

func (c claude) Ask(ctx context.Context, q Question) (Answer, error) {
	if err := c.Check(); err != nil {
		return Answer{}, err
	}
	connection, _ := c.connection() // Check has passed
	instructions, err := tempFile(q.Instructions)
	if err != nil {
		return Answer{}, err
	}
	defer os.Remove(instructions)
	client := program{name: "claude", folder: c.folder, env: claudeEnvironment(connection)}
	input := "Input:\n" + q.Input // what starts like a command would be run as one
	stdout, stderr := client.output(ctx, input, "-p",
		"--safe-mode", "--setting-sources", "user", "--settings", claudeOverrides,
		"--permission-mode", "default", // plan bills a larger model, and bypassPermissions fails as root
		"--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
		"--output-format", "stream-json", "--verbose", // the one format that no setting changes
		"--model="+c.model, "--system-prompt-file", instructions, "--json-schema", jsonArgument(q.Schema))
	if ctx.Err() != nil {
		return Answer{}, contextFault(ctx)
	}
	if bytes.Contains(stderr, []byte("unknown option")) {
		return Answer{}, OldClient
	}
	run := readClaudeOutput(stdout)
	answer, fault := run.answer()
	if fault == "" {
		return answer, nil
	}
	message := withoutSecrets(cmp.Or(run.result.Text, string(stderr)), slices.Collect(maps.Values(connection))...)
	return answer, callError{fault: fault, message: message, retryAfter: max(time.Until(run.limitReset), 0)}
}

// claudeEnvironment holds the whole connection, even what the user's settings
// give. Claude Code ignores a settings file that has one invalid value, and would
// then send the conversation to its default endpoint.
func claudeEnvironment(connection claudecode.Connection) []string {
	return slices.Concat(inheritedEnvironment(), connection.Environ(), []string{
		"JIYI_DISABLE=1",                    // hooks set by policy run in spite of the flags
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or an @path in the input would send that file
		"CLAUDE_CODE_MAX_RETRIES=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
	})
}
