package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/testkit"
)

// planter makes up credentials, so that the source holds none, and notes where each went.
type planter struct {
	random  *rand.Rand
	planted map[string]string
}

func newPlanter() planter { return planter{rand.New(rand.NewPCG(8, 6)), map[string]string{}} }

func (p planter) value(length int) string {
	const alphabet = "abcdefghjkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
	value := []byte("Q7z")
	for len(value) < length {
		value = append(value, alphabet[p.random.IntN(len(alphabet))])
	}
	return string(value)
}

// sentences returns one new credential of each kind, in English and Chinese.
func (p planter) sentences(way string) string {
	var lines []string
	for _, kind := range []struct {
		form   string
		length int
	}{
		{"the key is sk-ant-api03-%sAA", 93}, {"换成 sk-%s 再试", 48}, {"push with ghp_%s", 36}, {"阿里云用 LTAI%s。", 20},
		{"数据库密码是%s，别外传", 12}, {"the password is %s", 14}, {"测试机的密钥：%s", 32}, {"export DEPLOY_TOKEN=%s", 24},
		{"连 postgres://app:%s@db/shop 就行", 16}, {`curl -H "Authorization: Bearer %s" localhost`, 40}, {`{"client_secret": "%s"}`, 28},
		{"mysql -uroot -p%s shop", 12}, {"<private>my locker is %s</private>", 10},
		{"-----BEGIN " + "PRIVATE KEY-----\n%s\n-----END " + "PRIVATE KEY-----", 64},
	} {
		value := p.value(kind.length)
		p.planted[value] = way + ": " + kind.form
		lines = append(lines, fmt.Sprintf(kind.form, value))
	}
	return strings.Join(lines, "\n")
}

// wantNowhere fails for each credential that is in a file, or in one of the texts.
func (p planter) wantNowhere(m *machine, texts ...string) {
	m.tb.Helper()
	places := m.written()
	places["an export or a request"] = strings.ToLower(strings.Join(texts, "\n"))
	for value, way := range p.planted {
		for place, content := range places {
			if strings.Contains(content, strings.ToLower(value[:10])) {
				m.tb.Errorf("%s holds what came in by %s", strings.TrimPrefix(place, m.home), way)
			}
		}
	}
}

// append adds records to the transcript.
func (s *session) append(lines ...string) {
	s.tb.Helper()
	before, err := os.ReadFile(s.transcript)
	check(s.tb, err)
	check(s.tb, os.WriteFile(s.transcript, append(before, strings.Join(lines, "")...), 0o600))
}

// failingCommand returns the records of a shell command that printed an error.
func (s *session) failingCommand(remark, printed string) string {
	id := quote(memory.NewID())
	return s.line("assistant", `"message":{"content":[{"type":"text","text":`+quote(remark)+`},{"type":"tool_use","id":`+id+`,"name":"Bash","input":{"command":"make"}}]}`) +
		s.line("user", `"message":{"content":[{"type":"tool_result","tool_use_id":`+id+`,"is_error":true,"content":`+quote(printed)+`}]}`)
}

const ordinaryCode = "Commit 3f786850e387550fdab836ed7e6dc881de23001b broke order 0b8f6c1e-4a52-4d7b-9c3e-7f1a2b3c4d5e at `password := os.Getenv(name)`."

func TestCredentialsAreKeptNowhereWhicheverWayTheyCameIn(t *testing.T) {
	t.Parallel()
	m, p := newMachine(t), newPlanter()
	api := m.withOpenAI()
	api.Always(testkit.Turn{Text: strings.Replace(queueAnswer, `"`+queueBody+`"`, quote(p.sentences("a model's answer")), 1)})

	s := m.newSession()
	s.start()
	prompt := "我们决定用 NATS。" + p.sentences("a prompt") + "\n" + ordinaryCode
	s.prompt(prompt)
	s.record(prompt, p.sentences("a reply"))
	for line := range strings.Lines(p.sentences("a tool's error")) {
		if !strings.HasPrefix(line, "Q7z") && !strings.HasPrefix(line, "-----") {
			s.record("run it", "Running.")
			s.append(s.failingCommand("", "Error: "+line))
		}
	}
	s.append(s.failingCommand(p.sentences("a remark"), "Error: "+p.sentences("a long error")),
		s.line("assistant", `"message":{"content":[{"type":"tool_use","id":"t","name":"TodoWrite","input":{"todos":[{"content":`+quote(p.sentences("a to-do"))+`}]}}]}`),
		s.line("custom-title", `"customTitle":`+quote(p.sentences("a session's title"))),
		`{"type":"user","broken": `+quote(p.sentences("a broken line"))+"\n")
	note := "记住：" + p.sentences("a quick note")
	s.prompt(note)
	s.turn(note, "好的。")
	m.pipe(`{"hook_event_name":"UserPromptSubmit","prompt":`+quote(p.sentences("a broken payload")), "hook")

	added := ask[memory.Memory](m, "add", p.sentences("add")+"\n"+ordinaryCode, "--title", p.sentences("a title"))
	m.run("edit", ask[memory.Memory](m, "add", "to be edited").ID, p.sentences("edit"))
	m.run("search", p.sentences("a query"))
	m.run("context", "--prompt", p.sentences("a trial prompt"))
	tools := m.mcp()
	wantIn(t, tools.call("remember", "text", p.sentences("MCP remember")), "Saved")
	wantIn(t, tools.call("outdate", "id", ask[memory.Memory](m, "add", "to be outdated").ID, "replacement", p.sentences("MCP outdate")), "superseded")

	m.run("import", m.write("in.jsonl", fmt.Sprintf(`{"body":%s,"title":%s,"ref":%s,"keywords":[%s]}`,
		quote(p.sentences("an import")), quote(p.sentences("an import's title")), quote(p.sentences("a ref")), quote(p.sentences("a keyword")))))
	m.write(filepath.Join("claude/projects", claudecode.EncodedFolder(m.dir), "memory/db.md"), p.sentences("auto memory"))
	m.newSession().record(p.sentences("an imported transcript"), "OK.")
	for _, source := range []string{"auto-memory", "transcripts"} {
		if imported := ask[memory.Imported](m, "import", "--from", source, "--yes"); imported.Added+len(imported.Sessions) == 0 {
			t.Errorf("%s gave %+v", source, imported)
		}
	}
	m.run("tidy")
	m.run("flush")
	m.run("backup")

	requests := strings.Join(api.Requests(), "\n")
	p.wantNowhere(m, requests, m.run("export", "--all"), m.run("export", "--all", "--format", "markdown"))
	wantIn(t, requests, "[REDACTED]", "[private]", "Error: ", ordinaryCode)
	wantIn(t, added.Body, ordinaryCode)
	if holders := m.filesHolding(ordinaryCode); !slices.ContainsFunc(holders, func(path string) bool { return filepath.Ext(path) == ".zip" }) || len(holders) < 2 {
		t.Errorf("what is no secret is only in %q", holders)
	}
}

func TestACredentialStaysOutWhenItRecursWithoutItsCue(t *testing.T) {
	t.Parallel()
	m, p := newMachine(t), newPlanter()
	api := m.withOpenAI()
	s := m.newSession()
	s.start()
	// give has the user give a password away, in a turn that ends with a hook or with Esc.
	give := func(way string, interrupted bool) string {
		value := p.value(12)
		p.planted[value] = way
		s.prompt("数据库密码是 " + value)
		if s.record("数据库密码是 "+value, "好的。"); !interrupted {
			s.hook("Stop")
			m.run("flush")
		}
		return value
	}

	again := give("a prompt after a restart", false)
	m.run("stop")
	m.run("flush")
	s.prompt("用 " + again + " 再试一次")
	s.turn("用 "+again+" 再试一次", again+" 可以登录了。")
	s.prompt("用 " + give("a prompt after Esc", true) + " 再试一次")
	note := "记住：测试库用 " + give("a quick note after Esc", true) + " 登录"
	s.prompt(note)
	s.turn(note, "好的。")
	wantIn(t, m.theOne(memory.Note).Body, "测试库用 [REDACTED] 登录")

	tools := m.mcp()
	saved := tools.call("remember", "text", "Log in with "+give("MCP remember", true)+".")
	wantIn(t, tools.call("outdate", "id", strings.TrimSuffix(strings.TrimPrefix(saved, "Saved as "), "."), "replacement", "Now with "+give("MCP outdate", true)+"."), "superseded")
	m.run("flush")
	p.wantNowhere(m, api.Requests()...)
}

var tracedAddress = regexp.MustCompile(`inet_addr\("([^"]+)"\)|inet_pton\(AF_INET6, "([^"]+)"`)

func TestWithRulesAndTheModelInPlaceNothingLeavesLoopback(t *testing.T) {
	t.Parallel()
	strace, err := exec.LookPath("strace")
	if err != nil || exec.Command(strace, "-o", os.DevNull, "true").Run() != nil {
		t.Skip("needs strace, and leave to trace")
	}
	m := newMachine(t).withModel()
	m.env = append(m.env, "HF_ENDPOINT="+testkit.DeadURL(t)) // where a download would show, without leaving the machine
	traced := func(args ...string) *exec.Cmd {
		options := []string{"-ff", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg,bind", "-o", filepath.Join(m.folder("traces"), args[0]), binary}
		return m.command(strace, append(options, args...)...)
	}
	server, address := traced("serve"), daemon.Address{}
	check(t, server.Start())
	eventually(t, "the server", func() bool {
		address, err = daemon.Find(t.Context(), config.Home(m.data))
		return err == nil
	})

	s := m.newSession()
	s.record(queuePrompt, "好的。")
	_, stop := s.hookCommand("Stop")
	_, prompt := s.hookCommand("UserPromptSubmit", "prompt", "订单队列用什么？")
	for _, step := range [][]string{
		{"", "init", "--yes"}, {stop, "hook"}, {"", "flush"}, {prompt, "hook"}, {"", "search", "message broker"},
		{"", "tidy"}, {"", "backup"}, {"", "export"}, {"", "doctor"}, {"", "ui", "--no-open"}, {"", "mcp"},
	} {
		if stdout, stderr, err := output(traced(step[1:]...), step[0]); err != nil {
			t.Fatal(step, err, stdout, stderr)
		}
	}
	wantIn(t, m.pages("/", "/memories"), "JetStream")
	if status := ask[memory.Stats](m, "stats").Model; !status.Ready {
		t.Errorf("the model is %+v", status)
	}
	m.run("stop")
	check(t, server.Wait())

	traces, err := filepath.Glob(filepath.Join(m.folder("traces"), "*"))
	check(t, err)
	own := 0
	for _, path := range traces {
		trace, err := os.ReadFile(path)
		check(t, err)
		for call := range strings.Lines(string(trace)) {
			switch host := tracedAddress.FindStringSubmatch(call); {
			case host == nil:
			case host[1] == "127.0.0.1" && strings.Contains(call, fmt.Sprintf("htons(%d)", address.Port)):
				own++
			case !strings.HasPrefix(call, "bind(") || !strings.HasSuffix(host[1]+host[2], "127.0.0.1") && host[2] != "::1":
				t.Errorf("%s: %s", filepath.Base(path), call)
			}
		}
	}
	if own == 0 {
		t.Error("the traces show not even the calls to the server")
	}
}
