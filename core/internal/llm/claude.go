package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
)

// claude asks through the user's own `claude -p`, and so through the account and
// the endpoint of Claude Code's user settings.
type claude struct {
	folder string // where it runs, away from any project's settings
	model  string
}

func (claude) MaxInputTokens() int { return 60_000 }

func (c claude) modelName() string { return cmp.Or(c.model, "haiku") }

func (c claude) Endpoint() string { return "claude (" + c.modelName() + "), " + claudeEndpoint() }

func (claude) Check() error {
	if _, err := exec.LookPath("claude"); err != nil {
		return NoClient
	}
	return nil
}

func (c claude) Ask(ctx context.Context, q Question) (Answer, error) {
	if err := c.Check(); err != nil {
		return Answer{}, err
	}
	cmd := exec.CommandContext(ctx, "claude", "-p",
		"--safe-mode", "--settings", `{"disableAllHooks":true}`, "--tools", "", "--strict-mcp-config",
		"--disable-slash-commands", "--no-session-persistence", "--model="+c.modelName(),
		"--system-prompt", q.Instructions, "--output-format", "json", "--json-schema", q.Schema)
	var stdout, stderr boundedBuffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = c.folder, childEnvironment(), &stdout, &stderr
	cmd.Stdin = strings.NewReader("Input:\n" + q.Input) // what starts like a command would be run as one
	cmd.WaitDelay = time.Second                         // for a descendant that keeps the pipes open

	_ = runInProcessGroup(cmd) // its output says more than its exit code
	if ctx.Err() != nil {
		return Answer{}, contextFault(ctx)
	}
	if bytes.Contains(stderr.data, []byte("unknown option")) {
		return Answer{}, OldClient
	}
	return readClaudeResult(stdout.data)
}

// inherited names the variables that the child takes from the server; a final _
// stands for any ending. None of them picks an account or an endpoint.
var inherited = []string{
	"HOME", "USER", "LOGNAME", "PATH", "TMPDIR", "TZ", "LANG", "LC_", "XDG_", "CLAUDE_CONFIG_DIR",
	"SSL_CERT_", "DBUS_SESSION_BUS_ADDRESS", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY",
	"USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "PATHEXT", "COMSPEC", "TEMP", "TMP",
}

func childEnvironment() []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return !slices.ContainsFunc(inherited, func(allowed string) bool {
			return name == allowed || strings.HasSuffix(allowed, "_") && strings.HasPrefix(name, allowed)
		})
	})
	return append(env,
		"JIYI_DISABLE=1",                    // hooks set by policy run in spite of the flags
		"CLAUDE_CODE_DISABLE_ATTACHMENTS=1", // or an @path in the input would send that file
		"CLAUDE_CODE_MAX_RETRIES=1",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
	)
}

// claudeResult is what `claude -p --output-format json` prints.
type claudeResult struct {
	IsError        bool            `json:"is_error"`
	Status         int             `json:"api_error_status"`
	APIError       string          `json:"api_error"`
	TerminalReason string          `json:"terminal_reason"`
	Text           string          `json:"result"`
	Output         json.RawMessage `json:"structured_output"`
	Cost           float64         `json:"total_cost_usd"`
	Usage          struct {
		Input        int `json:"input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
		Output       int `json:"output_tokens"`
	} `json:"usage"`
}

func readClaudeResult(stdout []byte) (Answer, error) {
	var r claudeResult
	if json.Unmarshal(stdout, &r) != nil {
		return Answer{}, ServerError
	}
	answer := Answer{JSON: r.Output, Usage: memory.Usage{
		InputTokens: r.Usage.Input + r.Usage.CacheWritten + r.Usage.CacheRead, OutputTokens: r.Usage.Output, Cost: r.Cost,
	}}
	switch {
	case !r.IsError && len(r.Output) > 0:
		return answer, nil
	case !r.IsError || r.TerminalReason == "structured_output_retry_exhausted":
		return answer, Malformed
	case r.TerminalReason == "prompt_too_long":
		return answer, TooLong
	case r.Status != 0:
		return answer, faultOfStatus(r.Status, NoLogin)
	case r.APIError == "no_credential" || strings.Contains(r.Text, "/login"):
		return answer, NoLogin
	case r.APIError == "connection_failed" || strings.Contains(strings.ToLower(r.Text), "connect"):
		return answer, Offline
	}
	return answer, ServerError
}

// boundedBuffer keeps the beginning of what is written to it.
type boundedBuffer struct{ data []byte }

func (b *boundedBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p[:min(len(p), maxReplyBytes-len(b.data))]...)
	return len(p), nil
}
