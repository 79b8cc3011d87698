//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/memory"
)

func TestASessionIsCapturedAfterTheQueueCouldNotBeWritten(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	// Root may write to any folder, so a file stands where the data folder should be.
	m.write("jiyi data", "")
	m.newSession().goOn()
	wantIn(t, m.diagnosis("server"), "1 job waiting")
	check(t, os.Remove(m.data))
	m.wantDecisionKept()
}

func TestAStartOnAFullDiskNamesTheCause(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	_, stderr, _ := output(m.command("/bin/sh", "-c", `ulimit -f 0; exec "$0" list`, binary), "")
	wantIn(t, stderr, "cannot be written to", "disk space")
}

func TestReopeningTheStoreDoesNotWaitForAnImport(t *testing.T) {
	t.Parallel()
	for name, reopen := range map[string]func(m *machine, archive string){
		"restore": func(m *machine, archive string) { m.run("restore", "--yes", archive) },
		"move":    func(m *machine, _ string) { m.run("config", "set", "storage.path", m.folder("vault")) },
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.run("add", "An earlier note.")
			archive := ask[memory.Backup](m, "backup").Path

			var stderr bytes.Buffer
			importing := m.command(binary, "import", "-")
			importing.Stderr = &stderr
			lines, err := importing.StdinPipe()
			check(t, err)
			defer lines.Close()
			check(t, importing.Start())
			for i := range 400 {
				fmt.Fprintf(lines, `{"state": "archived", "body": "line %d %s"}`+"\n", i, strings.Repeat("x ", 200))
			}
			eventually(t, "the import to be under way", func() bool { return strings.Contains(m.run("export"), "line 1 ") })

			reopen(m, archive)
			wantIn(t, m.run("list"), "An earlier note.")
			wantIn(t, m.newSession().start(), "An earlier note.")
			lines.Close()
			if err := importing.Wait(); err == nil {
				t.Error("the interrupted import did not fail")
			}
			wantIn(t, stderr.String(), "Run it again")
		})
	}
}

func TestTheServerStartsWithAnInvalidSetting(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.write("jiyi data/config.toml", "[recall]\nstrictness = high\n[storage]\npath = '"+m.folder("vault")+"'\n")
	m.newSession().goOn()
	m.wantDecisionKept()
	wantIn(t, m.notice(), "config.toml, line 2")
	m.run("stop")

	m.write("jiyi data/config.toml", "storage.path = ''\ncapture.auto = 'of'\n")
	s := m.newSession()
	s.record("We decided to use Kafka for the order events, because they must be replayed.", "Understood.")
	s.hook("Stop")
	_, stderr, _ := m.try("flush")
	wantIn(t, stderr, "Capture waits")
	wantIn(t, m.run("list"), "Valkey")
	wantNotIn(t, m.run("list"), "Kafka")

	m.write("jiyi data/config.toml", "storage.path = '"+m.folder("vault")+"'\n")
	m.run("flush")
	wantIn(t, m.run("list"), "Valkey", "Kafka")
}

func TestTwoDataFoldersCannotOpenOneDatabase(t *testing.T) {
	t.Parallel()
	first, second := newMachine(t), newMachine(t)
	shared := first.folder("Dropbox/jiyi")
	_, warning, err := first.try("config", "set", "storage.path", shared)
	check(t, err)
	wantIn(t, warning, "cloud service")
	first.run("add", "An earlier note.")
	wantIn(t, first.diagnosis("storage"), filepath.Dir(shared), "backup.dir")
	archive := ask[memory.Backup](first, "backup").Path

	second.run("config", "set", "storage.path", shared)
	for _, command := range [][]string{{"list"}, {"restore", "--yes", archive}} {
		_, stderr, _ := second.try(command...)
		wantIn(t, stderr, "in use by the jiyi of another data folder")
	}
	first.run("stop")
	wantIn(t, second.in(first.dir).run("list"), "An earlier note.")
}
