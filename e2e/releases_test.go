package e2e

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"jiyi/core/memory"
)

// TestWhatEveryReleaseStoredOpensWhole reads fixtures that testdata/releases/make
// made with each release's own binary. They are never made again.
func TestWhatEveryReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	stores, err := filepath.Glob("testdata/releases/*/data.db.gz")
	if check(t, err); len(stores) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, store := range stores {
		release, err := filepath.Abs(filepath.Dir(store))
		check(t, err)
		t.Run(filepath.Base(release)+"/store", func(t *testing.T) {
			m := newMachine(t)
			settings, err := os.ReadFile(filepath.Join(release, "config.toml"))
			check(t, err)
			m.write("jiyi data/config.toml", string(settings))
			m.write("jiyi data/data/data.db", gunzip(t, store))
			m.wantRelease(release)
		})
		t.Run(filepath.Base(release)+"/backup", func(t *testing.T) {
			m := newMachine(t)
			m.run("restore", "--yes", filepath.Join(release, "backup.zip"))
			m.wantRelease(release)
		})
	}
}

func (m *machine) wantRelease(release string) {
	m.tb.Helper()
	file, err := os.Open(filepath.Join(release, "memories.json"))
	check(m.tb, err)
	defer file.Close()
	count := 0
	for shown := json.NewDecoder(file); shown.More(); count++ {
		var want memory.Detail
		check(m.tb, shown.Decode(&want))
		got := ask[memory.Detail](m, "show", want.ID)
		if len(got.Injections) == 0 { // the log keeps them for half a year
			got.Injections = want.Injections
		}
		sessions := map[string]bool{}
		for _, e := range want.Exchanges {
			sessions[e.Session] = true
		}
		want.SessionCount = len(sessions) // a migration counts them
		if want.Agent == "" && want.Session != "" {
			want.Agent = memory.ClaudeCode // the first release knew no other
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			m.tb.Error(diff)
		}
	}
	if got := strings.Count(m.run("export", "--all"), "\n"); got == 0 || got > count {
		m.tb.Errorf("%d memories are exported, of %d", got, count)
	}
	p := ask[[]memory.ProjectSummary](m, "projects")[0]
	if strictness := m.run("config", "get", "recall.strictness"); p.Name != "商城" || !p.Sealed || strictness != "65\n" {
		m.tb.Errorf("got %+v at strictness %s", p, strictness)
	}
	wantIn(m.tb, m.run("search", "--project", p.Folders[0], "分区"), "订单表按月分区")
	wantIn(m.tb, m.run("search", "--project", p.Folders[0], "--sources", "licence"), "Valkey")
}

func gunzip(tb testing.TB, path string) string {
	tb.Helper()
	file, err := os.Open(path)
	check(tb, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	check(tb, err)
	content, err := io.ReadAll(unzipped)
	check(tb, err)
	return string(content)
}
