package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

func TestLinesAsPeopleSaveThem(t *testing.T) {
	const a, b = `{"body":"用 pnpm","kind":"fix","keywords":["x","y"],"pinned":true}`, `{"body":"two","ref":"7"}`
	for name, text := range map[string]string{
		"clean":            a + "\n" + b + "\n",
		"no last newline":  a + "\n" + b,
		"BOM and CRLF":     "\uFEFF" + a + "\r\n" + b + "\r\n",
		"CR":               a + "\r" + b + "\r",
		"joined files":     "\uFEFF" + a + "\n\uFEFF" + b,
		"blank lines":      "\n  " + a + " \n\n\t\n" + b + "\n\n",
		"pasted":           "```jsonl\n// mine\n" + a + ",\n# more\n" + b + "\n```",
		"UTF-16":           must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(a + "\r\n" + b)),
		"loosely typed":    `{"Body":"用 pnpm","KIND":"Fix","keywords":"x, y","pinned":"TRUE","title":null}` + "\n" + `{"body":"two","ref":7,"created":""}`,
		"another tool ids": strings.Replace(a, "{", `{"id":1,`, 1) + "\n" + strings.Replace(b, "{", `{"id":1,`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.wantCounts(m.lines(memory.Import{}, text), "2 added")
			m.wantProjects("app: 用 pnpm", "app: two")
			all := m.memories()
			if got := fmt.Sprint(all[0].Kind, all[0].Keywords, all[0].Pinned, " ", all[1].Ref); got != "fix[x y] true 7" {
				t.Errorf("fields are %s", got)
			}
		})
	}
}

func TestBadLineIsNamedAndTheRestIsRead(t *testing.T) {
	m := newMachine(t)
	bad := []struct{ line, reason string }{
		{`{"body":"cut`, "not JSON"},
		{`"text"`, "must be an object"},
		{`{"text":"x"}`, `named "body"`},
		{`{"body":["x"]}`, `Field "body"`},
		{`{"body":"x","created":"01/02/2026"}`, "year first"},
		{`{"body":"x","kind":"idea"}`, "not a kind"},
		{`{"body":"x","state":"gone"}`, "not a state"},
		{`{"body":"x","origin":"me"}`, "not an origin"},
		{`{"body":"x","pinned":"maybe"}`, "true or false"},
		{"{\"body\":\"\xb5\xc4\"}", "not UTF-8"},
		{`{"body":"` + strings.Repeat("x", 70_000) + `"}`, "at most 64 KB"},
		{`{"body":"` + strings.Repeat("x", 3<<20) + `"}`, "over 1 MB"},
	}
	lines := []string{`{"body":"first"}`, ""}
	for _, b := range bad {
		lines = append(lines, b.line)
	}
	report := m.lines(memory.Import{}, strings.Join(append(lines, `{"body":"last","tags":["x"]}`), "\r\n"))
	m.wantProjects("app: first", "app: last")
	if report.Refused != len(bad) || !slices.Equal(report.IgnoredFields, []string{"tags"}) {
		t.Fatalf("report is %+v", report)
	}
	for i, o := range report.Omissions {
		if o.Line != i+3 || !strings.Contains(o.Reason, bad[i].reason) {
			t.Errorf("omission %+v, want line %d and %q", o, i+3, bad[i].reason)
		}
	}
}

func TestSecondRunAddsNothing(t *testing.T) {
	m := newMachine(t)
	text := strings.Repeat(`{"body":"same"}`+"\n", maxBatchEntries+1) + `{"body":"keyed","ref":"k"}`
	m.wantCounts(m.lines(memory.Import{Preview: true}, text), fmt.Sprint(maxBatchEntries+2, " added"))
	if projects := must(m.store.Projects()); len(projects)+len(m.memories()) > 0 {
		t.Fatalf("a preview stored something: %v", projects)
	}
	m.wantCounts(m.lines(memory.Import{}, text), fmt.Sprint(maxBatchEntries+2, " added"))
	m.wantCounts(m.lines(memory.Import{}, text), fmt.Sprint(maxBatchEntries+2, " unchanged"))
	m.wantCounts(m.lines(memory.Import{Project: m.folder("other")}, `{"body":"same"}`), "1 added")
}

func TestRefUpdatesInPlace(t *testing.T) {
	m := newMachine(t)
	m.lines(memory.Import{}, `{"body":"one","ref":"k","created":"2026-01-31T08:00:00+08:00"}`)
	first := m.memories()[0]
	if want := time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC); !first.Created.Equal(want) || !first.Updated.Equal(want) {
		t.Errorf("times are %v and %v, want %v", first.Created, first.Updated, want)
	}
	m.change(first, memory.Update{Pinned: new(true)})
	for _, body := range []string{"two", "one", "two"} {
		m.wantCounts(m.lines(memory.Import{}, `{"ref":"k","body":"`+body+`"}`), "1 updated")
		if all := m.memories(); len(all) != 1 || all[0].ID != first.ID || all[0].Title != body || !all[0].Pinned {
			t.Fatalf("after %q: %+v", body, all)
		}
	}
}

func TestRefTwiceInOneFile(t *testing.T) {
	m := newMachine(t)
	const text = `{"body":"one","ref":"k"}` + "\n" + `{"body":"two","ref":"k"}`
	m.wantCounts(m.lines(memory.Import{}, text), "1 added, 1 updated")
	m.lines(memory.Import{}, text)
	m.wantProjects("app: two")
}

func TestWhatTheUserDidStands(t *testing.T) {
	for _, line := range []string{`{"body":"x"}`, `{"body":"x","ref":"k"}`, `{"body":"x","id":"abcdefghijklmno","state":"active"}`} {
		for name, test := range map[string]struct {
			act    func(machine, memory.Memory) error
			counts string
		}{
			"edit":    {changing(memory.Update{Body: new("edited")}), "1 unchanged"},
			"archive": {changing(memory.Update{State: new(memory.Archived)}), "1 unchanged"},
			"move":    {changing(memory.Update{Project: new(memory.Global)}), "1 unchanged"},
			"forget":  {changing(memory.Update{State: new(memory.Forgotten)}), "1 skipped"},
			"purge": {func(m machine, stored memory.Memory) error {
				return m.store.Erase(store.Selection{Memories: []string{stored.ID}})
			}, "1 skipped"},
		} {
			t.Run(name+line, func(t *testing.T) {
				m := newMachine(t)
				m.lines(memory.Import{}, line)
				if err := test.act(m, m.memories()[0]); err != nil {
					t.Fatal(err)
				}
				before := fmt.Sprint(m.memories())
				m.wantCounts(m.lines(memory.Import{}, line), test.counts)
				if after := fmt.Sprint(m.memories()); after != before {
					t.Errorf("%s became %s", before, after)
				}
			})
		}
	}
}

func changing(update memory.Update) func(machine, memory.Memory) error {
	return func(m machine, stored memory.Memory) error {
		m.change(stored, update)
		return nil
	}
}

func TestWhichProjectALineGoesTo(t *testing.T) {
	m := newMachine(t)
	must(m.projects.Ensure(m.folder("known")))
	text := fmt.Sprintf(`{"body":"a"}
		{"body":"b","project":%q}
		{"body":"c","project":"known"}
		{"body":"d","project":"global"}
		{"body":"e","project_name":"stranger"}`, m.folder("by-path"))
	report := m.lines(memory.Import{}, text)
	m.wantProjects("app: a", "by-path: b", "known: c", "global: d", "stranger: e")
	for _, p := range report.Projects {
		if p.Unlinked != (p.Name == "stranger") {
			t.Errorf("project %+v", p)
		}
	}

	m = newMachine(t)
	m.lines(memory.Import{Project: m.folder("chosen")}, text)
	m.wantProjects("chosen: a", "chosen: b", "chosen: c", "chosen: d", "chosen: e")
}

func TestEveryFieldIsRedacted(t *testing.T) {
	const secret, text = "Xk92mfQ7zz", "postgres://app:Xk92mfQ7zz@db/x"
	m := newMachine(t)
	line := strings.ReplaceAll(`{"body":"S","title":"S","keywords":["S"],"files":["S"],"ref":"S","author":"S","session":"S","sources":["S"],"superseded_by":"S","state":"superseded","project":"S"}
		{"body":"x","created":"S"}
		{"body":"y","S":1}`, "S", text)
	report := m.lines(memory.Import{}, line)
	m.wantCounts(report, "2 added, 1 refused")
	var versions []memory.Version
	for _, stored := range m.memories() {
		versions = append(versions, must(m.store.Versions(stored.ID))...)
	}
	kept := fmt.Sprint(report, m.memories(), versions, must(m.store.Projects()))
	if strings.Contains(strings.ToLower(kept), strings.ToLower(secret)) {
		t.Errorf("the secret is in %s", kept)
	}
}

func FuzzLines(f *testing.F) {
	f.Add(`{"body":"x","ref":1,"created":1769817600,"keywords":"a,b","pinned":1}`)
	f.Add(`{"id":"abcdefghijklmno","body":"\ud800","project":"p","project_record":{"id":"p","folders":["/a","/b","/a"]},"state":"superseded","superseded_by":"x"}`)
	f.Add("\xff\xfe{\x00}\x00\r\r\n[{")
	f.Add(`{"body":"<private>x</private>","project":"/\u0000"}`)
	m := newMachine(f)
	f.Fuzz(func(t *testing.T, text string) {
		request := memory.Import{From: memory.FromLines, Fallback: memory.Global}
		if strings.Contains(text, "/") || strings.Contains(text, `\u`) {
			request.Project = memory.Global // so that no made-up folder is looked at
		}
		first, err := m.importer(request).Lines(t.Context(), strings.NewReader(text))
		if code := memory.CodeOf(err); code != "" && code != memory.Invalid {
			t.Fatal(err)
		}
		second, _ := m.importer(request).Lines(t.Context(), strings.NewReader(text))
		if second.Added > 0 || second.Refused != first.Refused {
			t.Errorf("first %+v, then %+v", first, second)
		}
	})
}

func BenchmarkLines(b *testing.B) {
	const count = 100_000
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `{"ref":"r%d","kind":"fix","created":"2026-01-31","body":"订单 %d 的列表接口响应慢，原因是 orders 表缺少联合索引。Added an index on (user_id, created_at), and the request now takes %d ms."}`+"\n", i, i, i%97)
	}
	for b.Loop() {
		m := newMachine(b)
		m.wantCounts(m.lines(memory.Import{}, text.String()), fmt.Sprint(count, " added"))
	}
}
