//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/queue"
	"jiyi/internal/testkit"
)

const valkeyDecision = "We decided to use Valkey for the session cache, because the licence of Redis changed."

// server returns the address of the machine's server, which it starts if need be.
func (m *machine) server() daemon.Address {
	m.tb.Helper()
	m.run("projects")
	address, err := daemon.Find(m.tb.Context(), config.Home(m.data))
	check(m.tb, err)
	return address
}

// servers counts the processes that work in the machine's data folder.
func (m *machine) servers() (n int) {
	m.tb.Helper()
	links, _ := filepath.Glob("/proc/[0-9]*/cwd")
	if len(links) == 0 {
		m.tb.Skip("needs /proc, to count processes")
	}
	for _, link := range links {
		if dir, _ := os.Readlink(link); strings.HasPrefix(dir, m.data) {
			n++
		}
	}
	return n
}

// diagnosis returns what doctor says of one check, which must not be healthy.
func (m *machine) diagnosis(id string) string {
	m.tb.Helper()
	stdout, _, _ := m.try("doctor", "--json")
	var checks []memory.Check
	check(m.tb, json.Unmarshal([]byte(stdout), &checks))
	i := slices.IndexFunc(checks, func(c memory.Check) bool { return c.ID == id })
	if i < 0 || checks[i].Health == memory.Healthy || checks[i].Remedy == "" {
		m.tb.Fatalf("doctor names no remedy under %q:\n%s", id, stdout)
	}
	return checks[i].Detail + " " + checks[i].Remedy
}

// goOn has a session state a decision, with every hook, whatever the server does.
func (s *session) goOn() {
	s.tb.Helper()
	s.hook("SessionStart", "source", "startup")
	s.prompt(valkeyDecision)
	s.record(valkeyDecision, "Understood.")
	s.hook("Stop")
}

func (m *machine) wantDecisionKept() {
	m.tb.Helper()
	wantIn(m.tb, m.newSession().start(), "Valkey")
}

func TestFiftyHooksFromAColdStart(t *testing.T) {
	const hooks = 50
	m := newMachine(t)
	var running sync.WaitGroup
	sessions := make([]*session, hooks)
	for i := range sessions {
		sessions[i] = m.newSession()
		sessions[i].record(fmt.Sprint("Look at ticket ", i), "Done.")
	}
	for _, s := range sessions {
		cmd, payload := s.hookCommand("SessionStart", "source", "startup")
		running.Go(func() {
			if _, stderr, err := output(cmd, payload); err != nil || stderr != "" {
				t.Error(err, stderr)
			}
		})
	}
	running.Wait()
	m.run("flush")
	if got := ask[memory.Stats](m, "stats"); got.Project.Sessions != hooks || got.Project.Exchanges != hooks || got.Projects != 1 {
		t.Errorf("got %+v", got)
	}
	log, err := os.ReadFile(filepath.Join(m.data, "logs", "server.log"))
	if check(t, err); strings.Count(string(log), "msg=serving") != 1 {
		t.Errorf("not one server:\n%s", log)
	}
	m.run("stop")
	eventually(t, "the last process to exit", func() bool { return m.servers() == 0 })
}

func TestAFrozenServerIsReplaced(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	frozen := m.serveUntilKilled()
	check(t, frozen.Process.Signal(syscall.SIGSTOP))
	m.newSession().goOn()
	if _, err := os.Stat(filepath.Join(m.data, "hook-fault.json")); err != nil {
		t.Error("no hook said that it gave up: ", err)
	}
	m.wantDecisionKept()
	if err := frozen.Wait(); err == nil {
		t.Error("the frozen server was not killed")
	}
}

func TestAStrangerOnThePortIsToldNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.server()
	m.run("stop") // which leaves its socket's file
	port, heard := listenAsStranger(t)
	m.write("jiyi data/server.json", fmt.Sprintf(`{"port": %d, "pid": %d}`, port, os.Getpid()))
	for _, lock := range []string{"server.lock", "start.lock", "maintenance.lock"} {
		m.write("jiyi data/"+lock, "left by a crash")
	}
	m.newSession().goOn()
	m.wantDecisionKept()
	address := m.server()
	if address.Port == port {
		t.Error("the server claims the stranger's port")
	}
	wantNotIn(t, heard(), address.Token, "Valkey")
}

func TestAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "An earlier note.")
	m.run("stop")
	// A limit on the size of its files fails the server's writes, as a full disk does.
	server := m.command("/bin/sh", "-c", `ulimit -f 128; exec "$0" serve`, binary)
	check(t, server.Start())
	eventually(t, "the server", func() bool { _, err := daemon.Find(t.Context(), config.Home(m.data)); return err == nil })
	var acknowledged []string
	for {
		note := fmt.Sprint("filler ", len(acknowledged), ".")
		if _, stderr, err := m.try("add", note); err != nil {
			wantIn(t, stderr, "disk")
			break
		}
		acknowledged = append(acknowledged, note)
	}
	s := m.newSession()
	s.goOn()
	wantIn(t, s.hook("SessionStart", "source", "compact").Specific.Context, "An earlier note.")
	wantIn(t, m.diagnosis("last_hook"), "disk space")

	m.run("stop")
	_ = server.Wait() // it could not write to the end
	m.wantDecisionKept()
	wantIn(t, m.run("export"), acknowledged...)
}

func TestACorruptDatabaseIsNamedAndSessionsWait(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("add", "An earlier note.")
	archive := ask[memory.Backup](m, "backup").Path
	m.run("stop")
	m.write("jiyi data/data/data.db", strings.Repeat("noise", 2000))

	s := m.newSession()
	s.goOn()
	wantIn(t, m.diagnosis("server"), "jiyi restore")

	stuck := queue.Job{Session: "stuck", Event: "Stop", Transcript: s.transcript + ".gone", Folder: m.dir, Time: time.Now().Add(-25 * time.Hour)}
	check(t, queue.Open(config.Home(m.data)).Put(stuck))
	eventually(t, "the user to be told", func() bool {
		return strings.Contains(m.newSession().hook("SessionStart", "source", "startup").Message, "over a day")
	})

	m.run("restore", "--yes", archive)
	wantIn(t, m.newSession().start(), "An earlier note.", "Valkey")
}

func TestACorruptModelLeavesKeywords(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	for _, file := range testkit.Glob(t, filepath.Join(testkit.ModelCache(t), "models", "granite-*", "*")) {
		m.write(filepath.Join("cache", "models", filepath.Base(filepath.Dir(file)), filepath.Base(file)), "noise")
	}
	m.newSession().goOn()
	m.run("flush")
	wantIn(t, m.run("search", "session cache"), "Valkey")
	wantIn(t, m.diagnosis("model"), "keywords only", "damaged", "jiyi model pull")
}

func TestOnlyANewerBinaryReplacesTheServer(t *testing.T) {
	m := newMachine(t)
	install := func(age time.Duration) int {
		check(t, m.command(m.install(binary, age), "projects").Run())
		return m.server().PID
	}
	first := install(0)
	m.newSession().goOn()
	if install(time.Hour) != first {
		t.Error("an older binary replaced the server")
	}
	if install(-time.Hour) == first {
		t.Error("a newer binary left the old server running")
	}
	m.wantDecisionKept()
}

func TestADeletedDataFolderIsMadeAnew(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	old := m.serveUntilKilled()
	m.run("flush")
	check(t, os.Rename(m.data, m.data+".deleted"))
	check(t, os.RemoveAll(m.data+".deleted"))
	m.newSession().goOn()
	_ = old.Wait() // it exits by itself
	m.wantDecisionKept()
}

func TestABrokenConfigDisturbsNoSession(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.write("jiyi data/config.toml", "[recall\n")
	m.newSession().goOn()
	wantIn(t, m.diagnosis("config"), "line 1")
	m.write("jiyi data/config.toml", "")
	m.wantDecisionKept()
}
