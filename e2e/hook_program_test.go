//go:build unix

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"jiyi/internal/daemon"
)

// install copies a program into the machine's bin folder. A test that calls it cannot run in
// parallel, since a file cannot be run while any child has it open for writing.
func (m *machine) install(program string, age time.Duration) string {
	m.tb.Helper()
	content, err := os.ReadFile(program)
	check(m.tb, err)
	installed := filepath.Join(m.folder("bin"), filepath.Base(program))
	check(m.tb, os.WriteFile(installed+".new", content, 0o700))
	check(m.tb, os.Chtimes(installed+".new", time.Time{}, time.Now().Add(-age)))
	check(m.tb, os.Rename(installed+".new", installed))
	return installed
}

func TestInitRegistersTheHookProgramIfItIsBesideJiyi(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	jiyi := filepath.Join(m.folder("bin"), "jiyi")
	check(t, os.Symlink(binary, jiyi))
	files := []string{"claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".config/opencode/plugins/jiyi.js"}
	wantInFiles := func(hooks ...int) {
		t.Helper()
		for i, name := range files {
			text, _ := os.ReadFile(filepath.Join(m.home, name)) // uninstall removes it
			if all := strings.Count(string(text), jiyi+" hook") + strings.Count(string(text), jiyi+`","hook",`) + strings.Count(string(text), jiyi+"-hook"); all != hooks[i] {
				t.Errorf("%s has %d hooks, not %d:\n%s", name, all, hooks[i], text)
			}
		}
	}
	connect := func(wantsHookProgram bool) {
		t.Helper()
		check(t, m.command(jiyi, "init", "--yes", "--agent", "claude,codex,gemini,opencode").Run())
		wantInFiles(7, 8, 5, 1)
		for _, name := range files {
			text, err := os.ReadFile(filepath.Join(m.home, name))
			if check(t, err); strings.Contains(string(text), jiyi+"-hook") != wantsHookProgram {
				t.Errorf("%s:\n%s", name, text)
			}
		}
		diagnosis, _, _ := m.try("doctor")
		wantNotIn(t, diagnosis, "which is missing", "not this binary", "Not registered", "was edited")
	}
	connect(false)
	check(t, os.Symlink(hookBinary, jiyi+"-hook"))
	connect(true)

	check(t, os.Remove(jiyi+"-hook"))
	for _, id := range []string{"hooks", "hooks_codex", "hooks_gemini", "hooks_opencode"} {
		wantIn(t, m.diagnosis(id), "jiyi-hook, which is missing", "jiyi init")
	}
	connect(false)

	check(t, os.Symlink(hookBinary, jiyi+"-hook"))
	connect(true)
	m.run("uninstall", "--yes")
	wantInFiles(0, 0, 0, 0)
}

func TestTheHookProgramRunsTheJiyiBesideIt(t *testing.T) {
	m := newMachine(t)
	hook := m.install(hookBinary, -2*time.Hour) // its own date must not count
	serverAfterHook := func() int {
		eventually(t, "a hook that finds a server", func() bool {
			_ = os.Remove(filepath.Join(m.data, "hook-fault.json")) // there may be none
			_, payload := m.newSession().hookCommand("SessionStart", "source", "startup")
			_, _, err := output(m.command(hook), payload)
			check(t, err)
			_, err = os.Stat(filepath.Join(m.data, "hook-fault.json"))
			return err != nil
		})
		return m.server().PID
	}
	m.install(binary, 0)
	first := serverAfterHook()
	if serverAfterHook() != first {
		t.Error("the server was replaced by itself")
	}
	if m.install(binary, time.Hour); serverAfterHook() != first {
		t.Error("an older jiyi replaced the server")
	}
	if m.install(binary, -time.Hour); serverAfterHook() == first {
		t.Error("a newer jiyi left the old server running")
	}
}

func TestAHookMakesOneRequest(t *testing.T) {
	t.Parallel()
	strace, err := exec.LookPath("strace")
	if err != nil || exec.Command(strace, "-o", os.DevNull, "true").Run() != nil {
		t.Skip("needs strace, and leave to trace")
	}
	m := newMachine(t)
	m.run("add", valkeyDecision)
	m.run("flush")
	cmd, payload := m.newSession().hookCommand("SessionStart", "source", "startup")
	cmd.Path, cmd.Args = strace, []string{strace, "-f", "--seccomp-bpf", "-e", "trace=connect,write", hookBinary}
	reply, trace, err := output(cmd, payload)
	check(t, err)
	wantIn(t, reply, "Valkey")
	wantNotIn(t, trace, "AF_INET", `"GET `)
	if strings.Count(trace, `"POST `) != 1 {
		t.Error(trace)
	}
}

func TestHooksWorkWhereThePathIsTooLongForASocket(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.data = m.folder(strings.Repeat("long", 30))
	m.env = append(m.env, "JIYI_HOME="+m.data)
	m.newSession().goOn()
	m.wantDecisionKept()
	if _, err := os.Stat(filepath.Join(m.data, "server.sock")); err == nil {
		t.Error("the server has a socket after all")
	}
}

// A server in another network namespace holds the lock, while its port here may be anyone's.
func TestWithoutASocketAStrangerOnARunningServersPortIsToldNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	address := m.server()
	port, heard := listenAsStranger(t)
	published, err := os.ReadFile(filepath.Join(m.data, "server.json"))
	check(t, err)
	check(t, os.Remove(filepath.Join(m.data, "server.sock")))
	m.write("jiyi data/server.json", strings.Replace(string(published), fmt.Sprint(`"port":`, address.Port), fmt.Sprint(`"port":`, port), 1))
	m.newSession().prompt(valkeyDecision)
	m.write("jiyi data/server.json", string(published))
	wantIn(t, heard(), daemon.HelloPath)
	wantNotIn(t, heard(), address.Token, "Valkey")
}

// listenAsStranger serves a free port, and keeps the requests that come to it.
func listenAsStranger(t *testing.T) (port int, heard func() string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	var mu sync.Mutex
	var requests []byte
	stranger := &http.Server{Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true)
		mu.Lock()
		defer mu.Unlock()
		requests = append(requests, request...)
	})}
	go stranger.Serve(listener) //nolint:errcheck // it ends with Close
	t.Cleanup(func() { stranger.Close() })
	return listener.Addr().(*net.TCPAddr).Port, func() string {
		mu.Lock()
		defer mu.Unlock()
		return string(requests)
	}
}
