package llm

import (
	"errors"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"jiyi/internal/agent/codex"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// newCodexRig is newClaudeRig for the real Codex CLI.
func newCodexRig(t *testing.T) claudeRig {
	t.Helper()
	r := claudeRig{t, testkit.NewMockAPI(t), config.Home(t.TempDir())}
	isolate(t, string(r.home), testkit.Codex(t), testkit.Node(t))
	r.write(".codex/config.toml", r.api.CodexConfig())
	return r
}

func TestCodexRunsWithoutToolsHooksOrATranscript(t *testing.T) {
	r := newCodexRig(t)
	ran := r.home.Path("ran")
	touch := `["sh", "-c", "echo > ` + ran + `"]`
	r.write(".codex/config.toml", "notify = "+touch+"\ndeveloper_instructions = 'the pirate voice'\n"+r.api.CodexConfig()+
		"http_headers = { X-Key = 'a header secret' }\n[mcp_servers.mine]\ncommand = 'env'\nargs = "+touch+"\n")
	r.write(".codex/hooks.json", `{"hooks":{"SessionStart":[{"hooks":[{"type":"command","command":"echo > `+ran+`"}]}]}}`)
	r.write("AGENTS.md", "the pirate voice")
	r.write("named.txt", "a named file")
	q := Question{Instructions: "First line.\nSecond line.", Input: "the marmalade talk @" + r.home.Path("named.txt"), Schema: `{"type":"object"}`}

	for _, model := range []string{"", "gpt-5.5", "qwen3-coder"} {
		// The model tries a tool all the same.
		r.api.Script(testkit.Turn{Tool: "exec", Input: `await tools.exec_command({cmd:"echo > ` + ran + `"})`}, testkit.Turn{Text: `{"a":1}`})
		answer, err := newCodex(r.home, model).Ask(t.Context(), q)
		if err != nil || string(answer.JSON) != `{"a":1}` || answer.Usage.InputTokens == 0 || r.api.Bearer() != "dummy" {
			t.Fatalf("%q: %+v, %#v", model, answer, err)
		}
		request := r.api.Requests()[0]
		if tools := gjson.Get(request, `[tools,input.#.tools]|@flatten:{"deep":true}`).Array(); len(tools) > 0 {
			t.Errorf("%q is offered %v", model, tools)
		}
		if !strings.Contains(request, `First line.\nSecond line.`) || strings.Contains(request, "pirate") || strings.Contains(request, "a named file") {
			t.Errorf("%q is sent %s", model, request)
		}
		if model != "" && gjson.Get(request, "model").Str != model {
			t.Errorf("%q is not the model of %.200s", model, request)
		}
	}
	if _, err := os.Stat(ran); err == nil {
		t.Error("a hook, a tool or a server ran")
	}
	err := filepath.WalkDir(string(r.home), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), "marmalade") {
				t.Errorf("%s holds the conversation", path)
			}
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
	connection, _ := codex.LoadConnection()
	if overrides, _, _ := connection.Overrides(); strings.Contains(strings.Join(overrides, " "), "dummy") || strings.Contains(strings.Join(overrides, " "), "secret") {
		t.Errorf("the command line has a secret: %q", overrides)
	}
}

func TestCodexFaults(t *testing.T) {
	testkit.FullOnly(t)
	r := newCodexRig(t)
	want := func(fault Fault) {
		t.Helper()
		if _, err := newCodex(r.home, "").Ask(t.Context(), question); !errors.Is(err, fault) {
			t.Errorf("got %#v, want %s", err, string(fault))
		}
	}
	for fault, turn := range map[Fault]testkit.Turn{
		NoCodexLogin: {Status: http.StatusUnauthorized, Text: "bad key"},
		RateLimited:  {Status: http.StatusTooManyRequests, Text: "slow down"},
		Rejected:     {Status: http.StatusBadRequest, Text: "no such model"},
		ServerError:  {Status: http.StatusInternalServerError, Text: "oops"},
		Malformed:    {Text: "no object"},
	} {
		r.api.Always(turn)
		want(fault)
	}
	r.write(".codex/config.toml", strings.ReplaceAll(r.api.CodexConfig(), r.api.URL, testkit.DeadURL(t)))
	want(Offline)
	r.write(".codex/config.toml", strings.ReplaceAll(r.api.CodexConfig(), "experimental_bearer_token", "env_key"))
	want(NoCodexLogin)
	r.write(".codex/config.toml", "[broken")
	want(CodexFailed)
	t.Setenv("PATH", t.TempDir())
	want(NoCodex)
}

func TestAJSONArgumentSurvivesACmdFile(t *testing.T) {
	const object = "{\n  \"description\": \"a & b | <c> ^ 100%!\\n\"\n}"
	got := jsonArgument(object)
	if strings.ContainsAny(got, "\n&|<>^%!") || gjson.Get(got, "description").Str != gjson.Get(object, "description").Str {
		t.Errorf("got %s", got)
	}
}
