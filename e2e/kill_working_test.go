package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/queue"
	"jiyi/internal/testkit"
)

func TestAKilledCaptureStoresEverythingOnce(t *testing.T) {
	t.Parallel()
	const sessions, turns = 4, 10
	m := newMachine(t)
	m.killDuring(true, func(round int) []string {
		for n := range sessions {
			s := m.newSession()
			for turn := range turns {
				s.record(fmt.Sprintf("remember: locker %d-%d-%d is taken", round, n, turn), "Noted.")
			}
			// What a Stop hook leaves. The hook itself would start a server too early.
			check(t, queue.Open(config.Home(m.data)).Put(queue.Job{Session: s.id, Event: "Stop", Transcript: s.transcript, Folder: m.dir, Attended: true, Time: time.Now()}))
		}
		return []string{"flush"}
	}, func(round int, _ bool) {
		m.run("flush")
		m.wantWhole()
		want := (round + 1) * sessions * turns
		if got := ask[memory.Stats](m, "stats").Project; got.Exchanges != want || got.ByKind[memory.Note] != want || got.Sessions != want/turns {
			t.Fatalf("round %d: got %+v, want %d exchanges and notes", round, got, want)
		}
	})
}

func TestAKilledAddIsThereOnceIfAcknowledged(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	note := func(round int) string { return fmt.Sprintf("shelf%dx is full", round) }
	m.killDuring(true, func(round int) []string { return []string{"add", note(round)} }, func(round int, acknowledged bool) {
		stored, found := strings.Count(m.run("export"), `"body":`+quote(note(round))), strings.Contains(m.run("search", note(round)), note(round))
		if m.wantWhole(); stored > 1 || acknowledged && stored == 0 || found != (stored == 1) {
			t.Fatalf("round %d: stored %d times, found %t, acknowledged %t", round, stored, found, acknowledged)
		}
	})
}

func TestAKilledEmbeddingCarriesOn(t *testing.T) {
	testkit.FullOnly(t)
	t.Parallel()
	const each = 20
	m, notes := newMachine(t).withModel(), testkit.NewNotes(1)
	m.killDuring(true, func(int) []string {
		m.run("config", "set", "embeddings.model", "off")
		m.importNotes(notes, each)
		m.run("stop")
		m.write("jiyi data/config.toml", "")
		return []string{"flush"}
	}, func(round int, _ bool) {
		m.run("flush")
		found := ask[[]memory.Candidate](m, "search", "--limit", "1000", "something else entirely")
		if want := (round + 1) * each; m.wantWhole() != want || len(found) != want {
			t.Fatalf("round %d: %d of %d memories are found by meaning", round, len(found), want)
		}
	})
}

func TestAKilledTidyLosesNothing(t *testing.T) {
	t.Parallel()
	const pairs = 30
	m := newMachine(t)
	m.killDuring(true, func(round int) []string {
		var lines strings.Builder
		for i := range 2 * pairs {
			fmt.Fprintf(&lines, `{"ref": "%d-%d", "origin": "rules", "kind": "fact", "body": "Worker w%dx%d listens on its own socket."}`+"\n", round, i, round, i/2)
		}
		m.run("import", m.write("twins.jsonl", lines.String()), "--yes")
		return []string{"tidy"}
	}, func(round int, _ bool) {
		m.run("tidy")
		m.wantWhole()
		if got, want := ask[memory.Stats](m, "stats").Project.ByState, (round+1)*pairs; got[memory.Active] != want || got[memory.Superseded] != want {
			t.Fatalf("round %d: got %v, want %d active and as many merged", round, got, want)
		}
	})
}

// importNotes adds made-up memories to the machine's project.
func (m *machine) importNotes(notes *testkit.Notes, n int) {
	m.tb.Helper()
	m.run("import", m.writeNotes(notes, n), "--yes")
}

// writeNotes returns a file of generated memories to import.
func (m *machine) writeNotes(notes *testkit.Notes, n int) string {
	m.tb.Helper()
	var lines strings.Builder
	for range n {
		fmt.Fprintf(&lines, `{"ref": %q, "body": %s}`+"\n", memory.NewID(), quote(notes.Note()))
	}
	return m.write("notes.jsonl", lines.String())
}
