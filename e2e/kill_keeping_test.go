package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
)

// serveUntilKilled starts a server of the test's own, and waits for it to answer.
func (m *machine) serveUntilKilled() *exec.Cmd {
	m.tb.Helper()
	m.run("stop")
	server := m.command(binary, "serve")
	check(m.tb, server.Start())
	eventually(m.tb, "the server", func() bool {
		_, err := daemon.Find(m.tb.Context(), config.Home(m.data))
		return err == nil
	})
	return server
}

// killDuring runs a command undisturbed, to time it, and then again and again,
// each time killing it or its server at a seeded moment within that time.
// JIYI_TEST_KILLS sets how often. Both callbacks get the number of the round.
func (m *machine) killDuring(server bool, args func(round int) []string, verify func(round int, acknowledged bool)) {
	m.tb.Helper()
	kills, err := strconv.Atoi(os.Getenv("JIYI_TEST_KILLS"))
	if err != nil {
		kills = 5
	}
	random, span, cutShort := rand.New(rand.NewPCG(5, 8)), time.Duration(0), 0
	for round := range kills + 1 {
		client := m.command(binary, args(round)...)
		victim := client
		if server {
			victim = m.serveUntilKilled()
		}
		start := time.Now()
		check(m.tb, client.Start())
		if round > 0 {
			time.Sleep(time.Duration(random.Float64() * float64(span)))
			_ = victim.Process.Kill() // it may have finished
		}
		err := client.Wait()
		if round == 0 {
			span = time.Since(start)
			check(m.tb, err)
		}
		if err != nil {
			cutShort++
		}
		verify(round, err == nil)
		if server {
			m.run("stop")
			_ = victim.Wait() // it was killed
		}
	}
	m.tb.Logf("%d of %d kills cut the command short", cutShort, kills)
}

// fill imports memories into ten projects below a folder, and returns how many.
func (m *machine) fill(parent string, each int) int {
	m.tb.Helper()
	var lines strings.Builder
	for i := range 10 * each {
		fmt.Fprintf(&lines, `{"project": %s, "body": "第 %d 条 %s"}`+"\n", quote(m.folder(fmt.Sprint(parent, "/p", i%10))), i, memory.NewID())
	}
	m.run("import", m.write("fill.jsonl", lines.String()), "--yes")
	return 10 * each
}

// wantWhole fails unless the store passes the integrity check that a backup
// makes, and returns its number of memories.
func (m *machine) wantWhole() int {
	m.tb.Helper()
	return ask[memory.Backup](m, "backup", filepath.Join(m.home, "check.zip")).Holdings.Memories
}

func TestAKilledBackupLeavesOnlyWholeArchives(t *testing.T) {
	m := newMachine(t)
	total := m.fill("code", 20)
	m.killDuring(true, func(int) []string { return []string{"backup"} }, func(round int, acknowledged bool) {
		archives, err := filepath.Glob(filepath.Join(m.data, "backups", "*manual*.zip"))
		check(t, err)
		if acknowledged && len(archives) != 1 || m.wantWhole() != total {
			t.Errorf("round %d: an acknowledged archive or a memory is missing", round)
		}
		for _, archive := range archives {
			if got := ask[memory.RestorePreview](m, "restore", "--dry-run", archive).Backup.Holdings.Memories; got != total {
				t.Errorf("round %d: %s holds %d memories", round, archive, got)
			}
			check(t, os.Remove(archive))
		}
	})
}

func TestAKilledRestoreLeavesTheOldStoreOrTheNew(t *testing.T) {
	m := newMachine(t)
	var archives [2]string
	var sizes [2]int
	for i := range archives {
		m.fill(fmt.Sprint("code", i), 10)
		m.run("config", "set", "recall.strictness", strconv.Itoa(i))
		made := ask[memory.Backup](m, "backup")
		archives[i], sizes[i] = made.Path, made.Holdings.Memories
	}
	present := 1
	m.killDuring(false, func(int) []string { return []string{"restore", "--yes", archives[1-present]} }, func(round int, acknowledged bool) {
		got := m.wantWhole()
		if acknowledged || got != sizes[present] {
			present = 1 - present
		}
		if setting := strings.TrimSpace(m.run("config", "get", "recall.strictness")); got != sizes[present] || setting != strconv.Itoa(present) {
			t.Fatalf("round %d: %d memories with the settings of store %s, of %v", round, got, setting, sizes)
		}
	})
}

func TestAKilledChangeOfStoragePathLosesNothing(t *testing.T) {
	m := newMachine(t)
	total := m.fill("code", 20)
	disk := func(round int) string { return filepath.Join(m.home, "disks", strconv.Itoa(round)) }
	m.killDuring(true, func(round int) []string { return []string{"config", "set", "storage.path", disk(round)} }, func(round int, _ bool) {
		got := m.wantWhole()
		if copies, _ := filepath.Glob(filepath.Join(m.home, "disks", "*", "data.db")); got != total || len(copies) != 1 || filepath.Dir(copies[0]) != disk(round) {
			t.Fatalf("round %d: %d of %d memories, in %q", round, got, total, copies)
		}
	})
}

func TestAKilledMoveMovesAllOrNone(t *testing.T) {
	m := newMachine(t)
	total := m.fill("0", 20)
	place := func(n int) string { return filepath.Join(m.home, strconv.Itoa(n)) }
	at := 0
	m.killDuring(true, func(int) []string { return []string{"move", place(at), place(at + 1)} }, func(round int, acknowledged bool) {
		projects := ask[[]memory.ProjectSummary](m, "projects")
		if acknowledged || filepath.Dir(projects[0].Folders[0]) != place(at) {
			at++
		}
		for _, p := range projects {
			if filepath.Dir(p.Folders[0]) != place(at) || p.Memories != total/10 {
				t.Fatalf("round %d: %s is in %s with %d memories, want %s", round, p.Name, p.Folders, p.Memories, place(at))
			}
		}
		if moves := ask[[]memory.Move](m, "move", "--history"); len(moves) != min(at, 100) || m.wantWhole() != total {
			t.Fatalf("round %d: %d moves are logged, want %d", round, len(moves), at)
		}
	})
}
