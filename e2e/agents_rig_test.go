package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// otherAgents are those besides Claude Code, which has tests of its own.
var otherAgents = []memory.Agent{memory.Codex, memory.Gemini, memory.OpenCode}

// agentClient is an agent's real client on a machine. A mock answers in the model's place.
type agentClient struct {
	*machine
	name memory.Agent
	api  *testkit.MockAPI

	program      string
	env          []string
	args         []string // of a run that reads its prompt from standard input
	resume, fork []string
	shell        func(command string) testkit.Turn
	create, read func(file string) testkit.Turn
	search       func(query string) testkit.Turn // through MCP
}

// client sets an agent's client up, without connecting jiyi to it.
func (m *machine) client(name memory.Agent) agentClient {
	m.tb.Helper()
	c := agentClient{machine: m, name: name, api: testkit.NewMockAPI(m.tb)}
	switch name {
	case memory.ClaudeCode:
		c.program, c.env, c.args = testkit.ClaudeCode(m.tb), c.api.Env(), []string{"-p"}
	case memory.Codex:
		c.setUpCodex()
	case memory.Gemini:
		c.setUpGemini()
	case memory.OpenCode:
		c.setUpOpenCode()
	}
	c.env = append(c.env, "PATH="+testkit.BinDir(m.tb, testkit.Node(m.tb)))
	return c
}

// connectedClient is client, and `jiyi init` for that agent.
func (m *machine) connectedClient(name memory.Agent) agentClient {
	m.tb.Helper()
	c := m.client(name)
	m.run("init", "--yes", "--agent", string(name))
	return c
}

func (c *agentClient) setUpCodex() {
	c.program = testkit.Codex(c.tb)
	c.write(".codex/config.toml", c.api.CodexConfig())
	c.args = []string{"exec", "--skip-git-repo-check", "--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"}
	c.resume = []string{"resume", "--last", "-"}
	script := func(code string) testkit.Turn {
		return testkit.Turn{Tool: "exec", Input: "text(await tools." + code + ")"}
	}
	c.shell = func(command string) testkit.Turn {
		return script("exec_command({login:false,cmd:" + quote(command) + "})")
	}
	c.create = func(file string) testkit.Turn {
		return script("apply_patch(" + quote("*** Begin Patch\n*** Add File: "+file+"\n+text\n*** End Patch") + ")")
	}
	c.read = func(file string) testkit.Turn { return c.shell("cat " + file) }
	c.search = func(query string) testkit.Turn { return script("mcp__jiyi__search({query:" + quote(query) + "})") }
}

func (c *agentClient) setUpGemini() {
	c.program, c.env = testkit.Gemini(c.tb), c.api.GeminiEnv()
	c.write(".gemini/settings.json", testkit.GeminiSettings)
	c.args, c.resume = []string{"--model", "gemini-3.8-flash", "--yolo"}, []string{"--resume", "latest"}
	c.shell = toolTaking("run_shell_command", "command")
	c.create = func(file string) testkit.Turn {
		return testkit.Turn{Tool: "write_file", Input: `{"content":"text","file_path":` + quote(file) + `}`}
	}
	c.read, c.search = toolTaking("read_file", "file_path"), toolTaking("mcp_jiyi_search", "query")
}

func (c *agentClient) setUpOpenCode() {
	c.program, c.env = testkit.OpenCode(c.tb), c.api.OpenCodeEnv()
	c.args, c.resume, c.fork = []string{"run"}, []string{"--continue"}, []string{"--continue", "--fork"}
	c.shell = func(command string) testkit.Turn {
		return testkit.Turn{Tool: "bash", Input: `{"description":"Run it","command":` + quote(command) + `}`}
	}
	c.create = func(file string) testkit.Turn {
		return testkit.Turn{Tool: "write", Input: `{"content":"text","filePath":` + quote(filepath.Join(c.dir, file)) + `}`}
	}
	c.read, c.search = toolTaking("read", "filePath"), toolTaking("jiyi_search", "query")
}

// toolTaking returns the calls of a tool that has one argument.
func toolTaking(tool, argument string) func(string) testkit.Turn {
	return func(value string) testkit.Turn {
		return testkit.Turn{Tool: tool, Input: `{` + quote(argument) + `:` + quote(value) + `}`}
	}
}

// say runs the client once, with the model's answers scripted, and waits until jiyi has dealt with it.
func (c agentClient) say(prompt string, answers []testkit.Turn, args ...string) chat {
	c.tb.Helper()
	c.run("flush") // on a busy machine a hook rightly gives up on a server that is still starting
	defer c.run("flush")
	return c.runClient(prompt, answers, args...)
}

// runClient fails unless the prompt reaches the model.
func (c agentClient) runClient(prompt string, answers []testkit.Turn, args ...string) chat {
	c.tb.Helper()
	c.api.Script(answers...)
	cmd := c.command(c.program, slices.Concat(c.args, args)...)
	cmd.Env = append(cmd.Env, c.env...)
	stdout, stderr, err := output(cmd, prompt)
	sent := strings.Join(c.api.Requests(), "\n")
	if err != nil || !strings.Contains(sent, prompt) {
		c.tb.Fatalf("%s: %v after %d requests\n%s%s", c.name, err, len(c.api.Requests()), stdout, stderr)
	}
	return chat{sent: strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(sent)} // as Gemini CLI escapes them
}

// lastRequest returns the latest request alone.
func (c agentClient) lastRequest() string {
	requests := c.api.Requests()
	return requests[len(requests)-1]
}

// writeCodexSession writes the transcript of one turn in Codex's terminal interface, which the tests cannot run.
func (m *machine) writeCodexSession(id, provider, prompt string) (path string) {
	m.tb.Helper()
	record := func(kind, payload string) string {
		return `{"timestamp":"` + time.Now().Format(time.RFC3339) + `","type":"` + kind + `","payload":{` + payload + "}}\n"
	}
	item := func(kind, text string) string {
		return record("event_msg", `"type":"item_completed","item":{"type":"`+kind+`","id":"`+id+kind+`","content":[{"text":`+quote(text)+`}]}`)
	}
	meta := record("session_meta", `"id":"`+id+`","history_mode":"paginated","model_provider":"`+provider+`","cwd":`+quote(m.dir))
	return m.write(".codex/sessions/"+id+".jsonl", meta+item("UserMessage", prompt)+item("AgentMessage", "好的。"))
}
