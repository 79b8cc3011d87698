package llm

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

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
	cmd := exec.CommandContext(ctx, "claude", "-p",
		"--safe-mode", "--setting-sources", "user", "--settings", claudeOverrides,
		"--permission-mode", "default", // plan bills a larger model, and bypassPermissions fails as root
		"--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence",
		"--output-format", "stream-json", "--verbose", // the one format that no setting changes
		"--model="+c.model, "--system-prompt", q.Instructions, "--json-schema", q.Schema)
	var stdout, stderr boundedBuffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.folder, claudeEnvironment(connection), &stdout, &stderr
	cmd.Stdin = strings.NewReader("Input:\n" + q.Input) // what starts like a command would be run as one
	cmd.WaitDelay = time.Second                         // for a descendant that keeps the pipes open

	_ = runInProcessGroup(cmd) // its output says more than its exit code
	if ctx.Err() != nil {
		return Answer{}, contextFault(ctx)
	}
	if bytes.Contains(stderr.data, []byte("unknown option")) {
		return Answer{}, OldClient
	}
	run := readClaudeOutput(stdout.data)
	answer, fault := run.answer()
	if fault == "" {
		return answer, nil
	}
	message := withoutSecrets(cmp.Or(run.result.Text, string(stderr.data)), slices.Collect(maps.Values(connection))...)
	return answer, callError{fault: fault, message: message, retryAfter: max(time.Until(run.limitReset), 0)}
}

// inherited names the variables that the child takes from the server; a final _
// stands for any ending. None of them picks an account or an endpoint.
var inherited = []string{
	"HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "TZ", "LANG", "LC_", "XDG_", "CLAUDE_CONFIG_DIR",
	"SSL_CERT_", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY",
	"USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "PATHEXT", "COMSPEC", "TEMP", "TMP",
}

// claudeEnvironment holds the whole connection, even what the user's settings
// give. Claude Code ignores a settings file that has one invalid value, and would
// then send the conversation to its default endpoint.
func claudeEnvironment(connection claudecode.Connection) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return !slices.ContainsFunc(inherited, func(allowed string) bool {
			return name == allowed || strings.HasSuffix(allowed, "_") && strings.HasPrefix(name, allowed)
		})
	})
	return slices.Concat(env, connection.Environ(), []string{
		"JIYI_DISABLE=1",                    // hooks set by policy run in spite of the flags
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or an @path in the input would send that file
		"CLAUDE_CODE_MAX_RETRIES=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
	})
}

// boundedBuffer keeps the beginning of what is written to it.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[:min(len(p), maxReplyBytes-len(b.data))]...)
	return len(p), nil
}
