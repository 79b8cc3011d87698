package settings

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

var program = agent.Program{Binary: "/opt/it's mine/jiyi", Env: map[string]string{"JIYI_HOME": "/data/记忆 $HOME"}}

func editOf(t *testing.T, content string, syntax Syntax) Edit {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	h := Hooks{Binary: program.Binary, Events: []string{"Start", "Stop"}, Handler: func(string) Handler {
		return Handler{Type: "command", Command: GuardedCommand(program, memory.Gemini, "linux")}
	}}
	return Edit{
		Path: path, Syntax: syntax,
		With:    func(text string) string { return WithServer(h.With(text), program) },
		Without: func(text string) string { return WithoutServer(h.Without(text)) },
	}
}

func contentOf(t *testing.T, e Edit) string {
	t.Helper()
	data, err := os.ReadFile(e.Path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAFileThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	for content, want := range map[string]string{
		"{\n  // mine\n  \"a\": 1\n}":        "line 2 has a comment",
		"{\n\"a\": 1 /* mine */\n}":          "line 2 has a comment",
		"{\n  \"a\": 1,\n\n}":                "line 2 has a trailing comma",
		"\n\n{\"a\": [1,\n]}":                "line 3 has a trailing comma",
		"{\n\"a\": 1\n\"b\": 2}":             "line 3: invalid character",
		"{\n\"a\": ":                         "line 2: unexpected end",
		"\xff\xfe{\x00}\x00":                 "UTF-16",
		"\xfe\xff\x00{\x00}":                 "UTF-16",
		"{\x00}\x00":                         "UTF-16",
		"[]":                                 "not hold a JSON object",
		"null":                               "not hold a JSON object",
		"{\"a\": 1,\n\"hooks\": [\"Stop\"]}": `line 2: "hooks" must be an object`,
	} {
		broken, other := editOf(t, content, JSON{}), editOf(t, "{}", JSON{})
		if err := Install(other, broken); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
		if contentOf(t, broken) != content || contentOf(t, other) != "{}" {
			t.Errorf("%q: a file was changed", content)
		}
	}
}

// TestCommentsAndEntriesSurvive puts comments and white space between any two tokens.
func TestCommentsAndEntriesSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	gaps := []string{"", " ", "\n", "\r\n\t", " // \"a\": }, %d\n", " /* ], // %d */ "}
	for round := range 300 {
		tokens := []string{
			`{ }`,
			`{ "url" : "http://a/*b*/\"" , "n" : 12345678901234567890 }`,
			`{ "hooks" : { "Stop" : [ { "hooks" : [ { "command" : "mine" } ] } ] , "Other" : [ ] } , "mcpServers" : { "a" : { } } }`,
		}[round%3]
		var original strings.Builder
		for i, token := range strings.Fields(tokens + " ") {
			original.WriteString(strings.ReplaceAll(gaps[random.IntN(len(gaps))], "%d", fmt.Sprint(i)) + token)
		}
		original.WriteString("\n// end\n")
		e := editOf(t, original.String(), JSON{Comments: true})
		if err := Install(e); err != nil {
			t.Fatalf("%s\n%v", original.String(), err)
		}
		installed := contentOf(t, e)
		if Server(installed).Binary != program.Binary || e.With(installed) != installed {
			t.Fatalf("not installed, or not stable:\n%s", installed)
		}
		if removed := e.Without(installed); !e.Syntax.equal(removed, original.String()) {
			t.Fatalf("before:\n%s\nafter:\n%s", original.String(), removed)
		}
		if err := Uninstall(e); err != nil || contentOf(t, e) != original.String() {
			t.Fatalf("%v: not restored:\n%s", err, contentOf(t, e))
		}
	}
}

func TestACommentAddedLaterSurvivesUninstalling(t *testing.T) {
	e := editOf(t, `{"a": 1}`, JSON{Comments: true})
	if err := Install(e); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(e.Path, []byte("// later\n"+contentOf(t, e)), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Uninstall(e); err != nil || contentOf(t, e) != "// later\n{\n  \"a\": 1\n}\n" {
		t.Errorf("%v:\n%s", err, contentOf(t, e))
	}
}

func TestEveryFormOfTheHookIsRecognised(t *testing.T) {
	for _, p := range []agent.Program{
		program,
		{Binary: program.Binary, HookBinary: program.Binary + "-hook", Env: program.Env},
		{Binary: "C:/a=b/jiyi.exe", HookBinary: "C:/a=b/jiyi-hook.exe"},
	} {
		command := p.HookCommand(memory.ClaudeCode)
		for _, h := range []Handler{
			{Command: PlainCommand(p)},
			{Command: GuardedCommand(p, memory.Codex, "linux")},
			{Command: GuardedCommand(p, memory.Codex, "windows")},
			{Command: command[0], Args: command[1:]},
		} {
			if got, ok := parseHandler(h, "other"); !ok || got.Binary != p.Binary || got.HookBinary != p.HookBinary || !maps.Equal(got.Env, p.Env) {
				t.Errorf("%+v: got %+v, %v", h, got, ok)
			}
		}
	}
	for _, command := range []string{
		"echo jiyi hook", "jiyi hook && say done", "jiyi hook | tee log", "other hook", "jiyi 'hook", "hook",
		"echo jiyi-hook", "jiyi-hook | tee log", "my-jiyi-hook", "jiyi-hook.sh", "A=b", "",
	} {
		if _, ok := parseHandler(Handler{Command: command}, "jiyi"); ok {
			t.Errorf("%q is the user's own", command)
		}
	}
}

func TestRemoveTable(t *testing.T) {
	const (
		before = "# mine\nnote = '''\n[mcp_servers.jiyi]\n'''\n\n"
		after  = "# the next one\n[mcp_servers.jiyi2]\ncommand = 'b' # kept\n"
	)
	for text, want := range map[string]string{
		before + "[mcp_servers.jiyi]\nargs = [\n  'mcp',\n]\n\n[mcp_servers.\"jiyi\".env]\nA = 'b'\n\n" + after: before + after,
		"[mcp_servers]\njiyi = { command = 'a' }\nother.command = 'b'\n":                                        "[mcp_servers]\nother.command = 'b'\n",
		"a = 1\n\n[mcp_servers.jiyi]\ncommand = 'a'\n":                                                          "a = 1\n",
		before + after: before + after,
		"":             "",
	} {
		if got := RemoveTable(text, "mcp_servers", "jiyi"); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}
