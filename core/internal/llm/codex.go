package llm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"sync"

	"jiyi/core/memory"
	"jiyi/internal/agent/codex"
	"jiyi/internal/config"
)

// codexCLI asks through the user's own `codex exec`, on its account.
type codexCLI struct {
	folder string // where it runs
	model  string

	// connection is read once, so that a call goes to the endpoint that was checked.
	connection func() (codex.Connection, error)
}

func newCodex(home config.Home, model string) codexCLI {
	return codexCLI{folder: string(home), model: model, connection: sync.OnceValues(codex.LoadConnection)}
}

func (codexCLI) MaxInputTokens() int { return 60_000 }

func (codexCLI) agent() memory.Agent { return memory.Codex }

func (c codexCLI) Endpoint() string {
	connection, _ := c.connection() // Check reports the error
	return "codex (" + cmp.Or(c.model, connection.Model, "default") + "), " + connection.Endpoint()
}

func (c codexCLI) endpointID(string) string {
	connection, _ := c.connection() // Check reports the error
	return connection.EndpointID()
}

func (c codexCLI) setup() []string {
	connection, _ := c.connection() // Check reports the error
	return []string{fmt.Sprint(connection), c.model}
}

func (c codexCLI) Check() error {
	if _, err := exec.LookPath("codex"); err != nil {
		return NoCodex
	}
	if _, err := c.connection(); err != nil {
		return CodexFailed
	}
	return nil
}

// codexOverrides turn off what Codex has by default: its tools, hooks and added context.
// Codex refuses to run if it does not know one of them.
var codexOverrides = []string{
	"approval_policy=never", "web_search=disabled", "model_reasoning_effort=low", "analytics.enabled=false",
	"tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false",
	"project_doc_max_bytes=0", "skills.include_instructions=false", "include_permissions_instructions=false", "include_environment_context=false",
	"features.hooks=false", "features.plugins=false", "features.apps=false", "features.memories=false",
	"features.shell_tool=false", "features.shell_snapshot=false", "features.multi_agent=false", "features.view_image=false",
	"features.goals=false", "features.sleep_tool=false", "features.tool_suggest=false", "features.image_generation=false",
	"features.browser_use=false", "features.computer_use=false", "features.unbounded_connection_retries=false",
}

func (c codexCLI) Ask(ctx context.Context, q Question) (Answer, error) {
	if err := c.Check(); err != nil {
		return Answer{}, err
	}
	connection, _ := c.connection() // Check has passed
	run := program{name: "codex", folder: c.folder, env: append(inheritedEnvironment(), "JIYI_DISABLE=1")}
	bundled, stderr := run.output(ctx, "", "debug", "models", "--bundled")
	if ctx.Err() != nil {
		return Answer{}, contextFault(ctx)
	}
	catalog, model, ok := catalogWithoutTools(bundled, cmp.Or(c.model, connection.Model), q.Instructions)
	if !ok {
		return Answer{}, callError{fault: CodexFailed, message: string(stderr)}
	}
	catalogFile, err := tempFile(catalog)
	if err != nil {
		return Answer{}, err
	}
	defer os.Remove(catalogFile)
	schemaFile, err := tempFile(q.Schema)
	if err != nil {
		return Answer{}, err
	}
	defer os.Remove(schemaFile)

	connection.Model = model
	overrides, secrets, err := connection.Overrides()
	if err != nil {
		return Answer{}, callError{fault: CodexFailed, message: err.Error()}
	}
	for name, value := range secrets {
		run.env = append(run.env, name+"="+value)
	}
	args := []string{
		"exec", "--json", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check",
		"--sandbox", "read-only", "--output-schema", schemaFile, "-c", "model_catalog_json=" + catalogFile,
	}
	for _, override := range slices.Concat(codexOverrides, overrides) {
		args = append(args, "-c", override)
	}
	stdout, stderr := run.output(ctx, q.Input, append(args, "-")...)
	if ctx.Err() != nil {
		return Answer{}, contextFault(ctx)
	}
	answer, fault, message := readCodexOutput(stdout)
	if fault == "" {
		return answer, nil
	}
	return answer, callError{fault: fault, message: withoutSecrets(cmp.Or(message, string(stderr)), slices.Collect(maps.Values(secrets))...)}
}
