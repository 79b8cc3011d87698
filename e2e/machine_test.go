package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jiyi/internal/testkit"
)

// machine is a user's computer: scratch folders and a minimal environment. Its
// server works on keywords alone, and is stopped when the test ends.
type machine struct {
	tb     testing.TB
	home   string // HOME
	data   string // JIYI_HOME
	claude string // CLAUDE_CONFIG_DIR
	dir    string // where commands run: a project's folder, by default ~/code/app
	env    []string
}

func newMachine(tb testing.TB) *machine {
	tb.Helper()
	home, err := filepath.EvalSymlinks(tb.TempDir())
	check(tb, err)
	m := &machine{tb: tb, home: home, data: filepath.Join(home, "jiyi data"), claude: filepath.Join(home, "claude")}
	m.env = []string{
		"HOME=" + m.home, "JIYI_HOME=" + m.data, "CLAUDE_CONFIG_DIR=" + m.claude, "JIYI_CACHE=" + filepath.Join(home, "cache"),
		"PATH=" + testkit.BinDir(tb), "TMPDIR=" + m.folder("tmp"),
		"HF_ENDPOINT=none:", // no test downloads a model by accident
		"GORACE=" + testkit.WatchRaces(tb),
	}
	m.dir = m.folder("code/app")
	tb.Cleanup(func() {
		m.dir = m.home
		m.run("stop")
	})
	return m
}

// withModel gives the machine the real embedding model.
func (m *machine) withModel() *machine {
	m.tb.Helper()
	m.env = append(m.env, "JIYI_CACHE="+testkit.ModelCache(m.tb))
	return m
}

// in returns the same machine, with commands run in another folder.
func (m *machine) in(dir string) *machine {
	elsewhere := *m
	elsewhere.dir = dir
	return &elsewhere
}

// folder makes a folder under the machine's home.
func (m *machine) folder(name string) string {
	m.tb.Helper()
	path := filepath.Join(m.home, name)
	check(m.tb, os.MkdirAll(path, 0o700))
	return path
}

// write makes a file under the machine's home.
func (m *machine) write(name, content string) string {
	m.tb.Helper()
	path := filepath.Join(m.folder(filepath.Dir(name)), filepath.Base(name))
	check(m.tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// command prepares a program in the machine's environment.
func (m *machine) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = m.dir, append([]string{}, m.env...)
	return cmd
}

// output runs a command, and returns what it printed on each stream.
func output(cmd *exec.Cmd, stdin string) (stdout, stderr string, err error) {
	var out, errs bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errs
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// try runs jiyi, which may fail.
func (m *machine) try(args ...string) (stdout, stderr string, err error) {
	return output(m.command(binary, args...), "")
}

// run runs jiyi, which must succeed, and returns its output.
func (m *machine) run(args ...string) string {
	m.tb.Helper()
	return m.pipe("", args...)
}

// pipe is run with standard input.
func (m *machine) pipe(stdin string, args ...string) string {
	m.tb.Helper()
	stdout, stderr, err := output(m.command(binary, args...), stdin)
	if err != nil {
		m.tb.Fatalf("jiyi %s: %v\n%s%s", strings.Join(args, " "), err, stdout, stderr)
	}
	return stdout
}

// ask runs jiyi with --json, and decodes its answer.
func ask[Answer any](m *machine, args ...string) Answer {
	m.tb.Helper()
	var answer Answer
	check(m.tb, json.Unmarshal([]byte(m.run(append(args, "--json")...)), &answer))
	return answer
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// wantIn fails unless the text holds each of the parts.
func wantIn(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

// wantNotIn fails if the text holds one of the parts.
func wantNotIn(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			tb.Errorf("%q is in:\n%.3000s", part, text)
		}
	}
}

// eventually waits for a condition. The limit only keeps a broken test from hanging.
func eventually(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for limit := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(limit) {
			tb.Fatal("waited in vain for ", what)
		}
	}
}
