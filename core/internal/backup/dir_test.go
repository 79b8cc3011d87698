package backup

import (
	"archive/zip"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/i18n"
	"jiyi/internal/queue"
)

// machine is a data folder with its store open, and a clock that stands still.
type machine struct {
	*Dir
	tb   testing.TB
	open *store.Store
	now  time.Time
}

func newMachine(tb testing.TB, memories ...string) *machine {
	tb.Helper()
	home := config.Home(tb.TempDir())
	m := &machine{Dir: Open(home, config.Open(home)), tb: tb, now: time.Date(2026, 1, 31, 8, 15, 0, 0, time.Local)}
	m.Now = func() time.Time { return m.now }
	m.start()
	tb.Cleanup(func() { m.open.Close() })
	for _, body := range memories {
		storetest.Memory(tb, m.open, memory.Memory{Project: memory.Global, Body: body})
	}
	return m
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (m *machine) start() {
	m.tb.Helper()
	must(m.tb, m.FinishRestore())
	var err error
	m.open, err = store.Open(string(m.store()))
	must(m.tb, err)
}

func (m *machine) restart() {
	m.tb.Helper()
	must(m.tb, m.open.Close())
	m.start()
}

func (m *machine) backUp() string {
	m.tb.Helper()
	backup, err := m.Create(m.tb.Context(), "")
	must(m.tb, err)
	return backup.Path
}

func (m *machine) wantMemories(want ...string) {
	m.tb.Helper()
	memories, err := m.open.Memories(memory.Filter{})
	must(m.tb, err)
	var got []string
	for _, found := range slices.Backward(memories) {
		got = append(got, found.Body)
	}
	if !slices.Equal(got, want) {
		m.tb.Errorf("the store holds %q, want %q", got, want)
	}
}

func (m *machine) exec(statements string) {
	m.tb.Helper()
	db, err := sql.Open("sqlite", m.store().Database())
	must(m.tb, err)
	defer db.Close()
	_, err = db.Exec(statements)
	must(m.tb, err)
}

func unzip(tb testing.TB, path string) map[string]string {
	tb.Helper()
	reader, err := zip.OpenReader(path)
	must(tb, err)
	defer reader.Close()
	entries := map[string]string{}
	for _, file := range reader.File {
		content, err := file.Open()
		must(tb, err)
		data, err := io.ReadAll(content)
		must(tb, err)
		entries[file.Name] = string(data)
	}
	return entries
}

func TestAnArchiveHoldsNoSecretAndNoFolder(t *testing.T) {
	for _, address := range []string{
		"https://me:Xk92mfQ7zz@llm.example/v1",
		"https://llm.example/v1?key=Xk92mfQ7zz",
		"https://llm.example/sk-Xk92mfQ7zzXk92mfQ7zz4b1d0e7a55c9/v1",
	} {
		m := newMachine(t, "kept")
		settings := fmt.Sprintf("# Xk92mfQ7zz\ndistill.base_url = %q\nembeddings.model = '/Xk92mfQ7zz/model'\n", address)
		must(t, os.WriteFile(m.config.Path(), []byte(settings), 0o600))
		must(t, os.WriteFile(m.home.Path("token"), []byte("Xk92mfQ7zz"), 0o600))
		must(t, os.WriteFile(m.home.Path("data", "key"), []byte("Xk92mfQ7zz"), 0o600))
		entries := unzip(t, m.backUp())
		for name, content := range entries {
			if len(entries) != 2 || strings.Contains(content, "Xk92mfQ7zz") || strings.Contains(content, "storage.path") {
				t.Errorf("%s: %s, one of %d entries, holds what must stay here", address, name, len(entries))
			}
		}
	}
}

func TestABackupTakenDuringWritesIsOneMoment(t *testing.T) {
	m := newMachine(t)
	writing := make(chan error)
	stop := make(chan struct{})
	go func() {
		for {
			err := m.open.Transact(func(tx *store.Store) error {
				if _, err := tx.SaveMemory(memory.Memory{Project: memory.Global, Body: "half"}, memory.ByUser); err != nil {
					return err
				}
				return tx.SaveSession(memory.Session{ID: memory.NewID(), Project: memory.Global})
			})
			select {
			case writing <- err:
			case <-stop:
				close(writing)
				return
			default:
			}
		}
	}()
	for range 3 {
		must(t, <-writing)
		backup, err := m.Create(t.Context(), "")
		if held := backup.Holdings; err != nil || held.Memories == 0 || held.Memories != held.Sessions {
			t.Errorf("got %d memories and %d sessions, %v", held.Memories, held.Sessions, err)
		}
	}
	close(stop)
	for range writing {
		continue
	}
}

func TestRestoreBringsSettingsAndQueueButKeepsThisMachinesOwn(t *testing.T) {
	old, fresh := newMachine(t, "from the old one"), newMachine(t, "from the new one")
	must(t, old.config.SetAll(map[string]string{"recall.strictness": "70", "backup.dir": t.TempDir(), "distill.base_url": "https://llm.example/v1"}))
	must(t, queue.Open(old.home).Put(queue.Job{Session: "waiting", Event: "Stop"}))
	ownBackups := map[string]string{"backup.dir": t.TempDir(), "embeddings.model": "/models/mine", "distill.base_url": "https://me:pw@llm.example/v1"}
	must(t, fresh.config.SetAll(ownBackups))

	r, err := fresh.Restore(t.Context(), old.backUp(), fresh.open.MakeReadOnly)
	must(t, err)
	if _, err := fresh.open.SaveMemory(memory.Memory{Project: memory.Global, Body: "too late"}, memory.ByUser); err == nil {
		t.Error("the replaced store acknowledged a write")
	}
	fresh.restart()
	fresh.wantMemories("from the old one")
	ownBackups["recall.strictness"] = "70"
	for key, want := range ownBackups {
		if got, _ := fresh.settings().Get(key); got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
	if jobs, _ := queue.Open(fresh.home).Pending(); len(jobs) != 1 || jobs[0].Session != "waiting" {
		t.Errorf("the queue holds %v", jobs)
	}

	_, err = fresh.Restore(t.Context(), r.Safety, fresh.open.MakeReadOnly)
	must(t, err)
	fresh.restart()
	fresh.wantMemories("from the new one")
}

func TestDailyBackups(t *testing.T) {
	m, neighbour := newMachine(t), newMachine(t, "next door")
	shared := filepath.Join(t.TempDir(), "cloud [drive]")
	for _, each := range []*machine{m, neighbour} {
		must(t, each.config.SetAll(map[string]string{"backup.dir": shared, "backup.keep": "2"}))
	}
	must(t, neighbour.CreateDaily(t.Context(), neighbour.open))
	neighbour.backUp()
	const day = 24 * time.Hour
	for _, step := range []struct {
		name    string
		prepare func()
		later   time.Duration
		days    string // of January or February, of the daily backups that are left
		fails   bool
	}{
		{name: "an empty store is not backed up"},
		{name: "the first", days: "31", prepare: func() { storetest.Memory(t, m.open, memory.Memory{Project: memory.Global, Body: "x"}) }},
		{name: "one a day", later: time.Hour, days: "31"},
		{name: "made up after days off", later: 5 * day, days: "31 05"},
		{name: "the oldest goes", later: day, days: "05 06"},
		{name: "a clock that was set back", later: -4 * day, days: "02 06"},
		{name: "turned off", later: day, days: "02 06", prepare: func() { must(t, m.config.Set("backup.auto", "false")) }},
		{name: "a missing disk", fails: true, prepare: func() {
			if n := len(neighbour.List(i18n.English)); n != 4 {
				t.Errorf("the shared folder holds %d backups, want two of each machine", n)
			}
			must(t, m.config.Set("backup.auto", "true"))
			must(t, os.RemoveAll(shared))
		}},
	} {
		if m.now = m.now.Add(step.later); step.prepare != nil {
			step.prepare()
		}
		err := m.CreateDaily(t.Context(), m.open)
		var days []string
		for _, path := range m.ownBackups(shared, "daily") {
			days = append(days, strings.Split(filepath.Base(path), "-")[3])
		}
		failures, _ := m.open.Failures(Task)
		if strings.Join(days, " ") != step.days || (err != nil) != step.fails || (len(failures) > 0) != step.fails {
			t.Errorf("%s: got days %q, %v, %d failures", step.name, days, err, len(failures))
		}
	}
}

func TestMigratingTakesABackupFirst(t *testing.T) {
	m := newMachine(t, "older than the format")
	must(t, m.CreateBeforeMigration(t.Context()))
	if n := len(m.List(i18n.English)); n != 0 {
		t.Fatalf("a current store got %d backups", n)
	}
	m.exec(`DELETE FROM _migrations WHERE file = 'jiyi_004_moves'; DROP TABLE moves; DROP TABLE notices;
		DELETE FROM _collections WHERE name IN ('moves', 'notices')`)
	must(t, m.config.Set("backup.dir", "unplugged"))
	must(t, os.Remove(m.Path()))
	must(t, m.CreateBeforeMigration(t.Context()))
	m.restart()

	backups := m.List(i18n.English)
	if len(backups) != 1 || backups[0].Occasion != memory.UpgradeBackup || strings.Contains(unzip(t, backups[0].Path)[manifestFile], "004_moves") {
		t.Fatalf("got %+v, want one backup of the older format", backups)
	}
	fresh := newMachine(t)
	_, err := fresh.Restore(t.Context(), backups[0].Path, fresh.open.MakeReadOnly)
	must(t, err)
	fresh.restart()
	fresh.wantMemories("older than the format")
	_, err = fresh.open.Moves()
	must(t, err)
}

func BenchmarkBackupAndRestore(b *testing.B) {
	m := newMachine(b)
	must(b, m.open.Transact(func(tx *store.Store) error {
		for range 10_000 {
			storetest.Memory(b, tx, memory.Memory{Project: memory.Global, Body: strings.Repeat("订单表按月分区 "+memory.NewID(), 8)})
		}
		return nil
	}))
	path := m.backUp()
	b.Run("backup", func(b *testing.B) {
		for b.Loop() {
			m.backUp()
		}
		b.ReportMetric(float64(m.open.Size())/1e6, "store-MB")
	})
	b.Run("restore", func(b *testing.B) {
		for b.Loop() {
			_, err := m.Restore(b.Context(), path, m.open.MakeReadOnly)
			must(b, err)
			m.restart()
		}
	})
}
