package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"jiyi/core/memory"
)

func (m *machine) git(args ...string) string {
	m.tb.Helper()
	git, err := exec.LookPath("git")
	check(m.tb, err)
	stdout, stderr, err := output(m.command(git, args...), "")
	if err != nil {
		m.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, stderr)
	}
	return stdout
}

func (m *machine) bareRemote() string {
	m.tb.Helper()
	remote := filepath.Join(m.tb.TempDir(), "memory.git")
	m.git("init", "--bare", remote)
	return remote
}

// pushed returns all that a remote's history holds.
func (m *machine) pushed(remote string) string {
	m.tb.Helper()
	return m.git("--git-dir", remote, "log", "--all", "--patch")
}

// second returns another computer, with a clone of this one's project at another path.
func (m *machine) second() *machine {
	m.tb.Helper()
	other := newMachine(m.tb).withRepositories()
	other.dir = other.folder("src/checkout")
	other.git("clone", m.dir, ".")
	return other
}

// refusingServer asks every request for a password, and counts them.
func refusingServer(tb testing.TB) (url string, requests *atomic.Int32) {
	tb.Helper()
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("WWW-Authenticate", `Basic realm="test"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	tb.Cleanup(server.Close)
	return server.URL, requests
}

func TestTwoMachinesSync(t *testing.T) {
	t.Parallel()
	a := newMachine(t).withRepositories("code/app")
	b, remote := a.second(), a.bareRemote()
	a.newSession().turn("记住：订单表按月分区", "An answer that stays at home.")
	edited := ask[memory.Memory](a, "add", "Deploys go through staging")
	erased := ask[memory.Memory](a, "add", "The old gateway is at port 81")

	preview, stderr, err := a.try("sync", "--remote", remote)
	wantIn(t, preview+stderr, "订单表按月分区", "history keeps", "add --yes")
	if err == nil || a.pushed(remote) != "" {
		t.Fatal("shared without an answer")
	}
	a.run("sync", "--remote", remote, "--yes")
	wantNotIn(t, a.pushed(remote), a.home, "stays at home")
	b.run("sync", "--remote", remote, "--yes")
	wantIn(t, b.run("list"), "订单表按月分区", "Deploys go through staging", "old gateway")
	wantIn(t, b.newSession().start(), "订单表按月分区")

	a.run("edit", edited.ID, "--body", "Deploys go through staging, then canary")
	b.run("edit", edited.ID, "--body", "Deploys need two approvals")
	b.run("forget", "--purge", erased.ID, "--yes")
	a.run("sync")
	wantIn(t, b.run("sync"), "changed on two machines")
	a.run("sync")
	for _, m := range []*machine{a, b} {
		all := m.run("export")
		wantIn(t, all, "then canary", "two approvals")
		wantNotIn(t, all, "old gateway")
		wantNotIn(t, m.git("status", "--porcelain", "--ignored"), "\n")
	}
}

func TestKillsDuringSync(t *testing.T) {
	t.Parallel()
	a := newMachine(t).withRepositories("code/app")
	b, remote := a.second(), a.bareRemote()
	a.run("sync", "--remote", remote, "--yes")
	b.run("sync", "--remote", remote, "--yes")
	const batch = 40
	write := func(m *machine, round int) {
		var lines strings.Builder
		for i := range batch {
			fmt.Fprintf(&lines, `{"body":"memory %d of round %d in %s"}`+"\n", i, round, filepath.Base(m.dir))
		}
		m.pipe(lines.String(), "import", "-")
	}
	// A git that outlives its killed server may hold the remote's lock for a moment.
	carryOn := func(m *machine) {
		eventually(t, "a sync", func() bool { _, _, err := m.try("sync"); return err == nil })
	}
	b.killDuring(true, func(round int) []string {
		write(a, round)
		write(b, round)
		carryOn(a)
		return []string{"sync"}
	}, func(round int, _ bool) {
		for _, m := range []*machine{b, a} {
			carryOn(m)
			if got, want := strings.Count(m.run("export"), "\n"), 2*batch*(round+1); got != want {
				t.Fatalf("round %d: %s has %d memories, want %d", round, m.dir, got, want)
			}
		}
	})
	a.git("--git-dir", remote, "fsck", "--strict")
}

func TestARemoteThatWantsAPasswordFailsWithoutAsking(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories()
	url, requests := refusingServer(t)
	asker := m.write("askpass", "#!/bin/sh\n: > \"$HOME/asked\"\necho x\n")
	check(t, os.Chmod(asker, 0o700))
	m.git("config", "--global", "core.askPass", asker)
	m.run("add", "Deploys go through staging")

	_, stderr, err := m.try("sync", "--remote", url+"/memory.git", "--yes")
	if _, notAsked := os.Stat(filepath.Join(m.home, "asked")); err == nil || requests.Load() == 0 || notAsked == nil {
		t.Fatalf("got %v after %d requests, and asked: %t", err, requests.Load(), notAsked == nil)
	}
	wantIn(t, stderr, "could not read Username", "Nothing is lost")
	m.run("stop")
	checks, _, _ := m.try("doctor")
	wantIn(t, checks, url, "could not read Username", "git ls-remote")
}

func TestAProjectThatArrivedWithoutAFolder(t *testing.T) {
	t.Parallel()
	// arrive returns two machines, of which the second has received a's project
	// while it knew nothing of its own clone.
	arrive := func(t *testing.T) (a, b *machine, remote string) {
		t.Helper()
		a = newMachine(t).withRepositories("code/app")
		b, remote = a.second(), a.bareRemote()
		a.run("add", "written on the first")
		a.run("sync", "--remote", remote, "--yes")
		wantIn(t, b.run("sync", "--global", "--remote", remote, "--yes"), "no folder here")
		b.git("remote", "set-url", "origin", "http://127.0.0.1:1/fork.git")
		b.run("add", "written on the second")
		return a, b, remote
	}
	converged := func(t *testing.T, a, b *machine) {
		t.Helper()
		a.run("sync")
		for _, m := range []*machine{a, b} {
			if listed, projects := ask[[]memory.Memory](m, "list"), ask[[]memory.ProjectSummary](m, "projects"); len(listed) != 2 || len(projects) != 1 {
				t.Errorf("got %d memories here and the projects %+v, want 2 in one project", len(listed), projects)
			}
		}
	}

	t.Run("is taken over by sharing", func(t *testing.T) {
		t.Parallel()
		a, b, remote := arrive(t)
		b.run("sync", "--remote", remote, "--yes")
		converged(t, a, b)
	})
	t.Run("keeps its remote in a merge", func(t *testing.T) {
		t.Parallel()
		a, b, remote := arrive(t)
		b.run("move", "--link", "app", b.dir, "--yes")
		a.run("edit", ask[[]memory.Memory](a, "list")[0].ID, "--body", "rewritten on the first")
		a.run("sync")
		b.run("sync")
		wantIn(t, b.run("export"), "rewritten on the first")
		wantNotIn(t, b.pushed(remote), "written on the second")
		b.run("sync", "--remote", remote, "--yes")
		converged(t, a, b)
	})
}

// withHangingSSH gives the machine's git an ssh that never answers, and returns a remote
// for it, and a function that waits until git has called it once more.
func (m *machine) withHangingSSH() (remote string, awaitCall func()) {
	m.tb.Helper()
	ssh := m.write("ssh", "#!/bin/sh\n: > \"$HOME/called\"\nread -r request\n")
	check(m.tb, os.Chmod(ssh, 0o700))
	m.env = append(m.env, "GIT_SSH="+ssh, "GIT_SSH_VARIANT=simple")
	return "git.invalid:memory.git", func() {
		eventually(m.tb, "git's call of ssh", func() bool { return os.Remove(filepath.Join(m.home, "called")) == nil })
	}
}

func TestARemoteThatHangsHoldsNothingUp(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories()
	remote, awaitCall := m.withHangingSSH()
	m.run("add", "Deploys go through staging")

	cancelled := m.command(binary, "sync", "--remote", remote, "--yes")
	check(t, cancelled.Start())
	awaitCall()
	check(t, cancelled.Process.Signal(os.Interrupt))
	_ = cancelled.Wait() // it was interrupted
	eventually(t, "the sharing to be undone", func() bool {
		checks, _, _ := m.try("doctor")
		return !strings.Contains(checks, remote)
	})

	stopped := make(chan string)
	go func() {
		_, stderr, _ := m.try("sync", "--remote", remote, "--yes")
		stopped <- stderr
	}()
	awaitCall()
	m.run("sync", "--off")
	wantIn(t, <-stopped, "The sync was stopped")
}

func TestGitRunsInTheCommandsEnvironment(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories()
	remote := m.bareRemote()
	m.run("add", "Deploys go through staging") // starts the server, without the variables below

	ssh := m.write("ssh", `[ "$PASSPHRASE" = open ] && exec sh -c "git ${2#git-}"`)
	shell := m.in(m.dir)
	shell.env = append(slices.Clone(m.env), "GIT_SSH_COMMAND=sh "+ssh, "GIT_SSH_VARIANT=simple", "PASSPHRASE=open", "GIT_OBJECT_DIRECTORY="+m.folder("objects"))
	shell.run("sync", "--remote", "git.invalid:"+remote, "--yes")
	wantIn(t, m.pushed(remote), "Deploys go through staging")
}
