package importer

import (
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

func (m machine) export() string {
	m.Helper()
	var out strings.Builder
	if err := WriteLines(&out, m.store, append(must(m.store.Projects()), must(m.store.Project(memory.Global)))); err != nil {
		m.Fatal(err)
	}
	return out.String()
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// fill stores projects and memories of every sort.
func (m machine) fill(r *rand.Rand) {
	projects := []string{memory.Global}
	for _, p := range []memory.Project{
		{Name: "app", Folders: []string{"/gone/a/app", "/gone/c/app"}, Sealed: true, Remote: "example.com/a/app", Overrides: memory.Overrides{Strictness: new(80)}},
		{Name: "app", Folders: []string{"/gone/b/app"}, Marked: true, CaptureOff: true, RootCommit: "5f1c"},
		{Name: "没有文件夹"},
	} {
		projects = append(projects, must(m.store.SaveProject(p)).ID)
	}
	text := func() string {
		return "x" + pick(r, "", "", " 记忆\r\n", "\t\"\\ <b>&\u2028", "\x00😀 ", "\n# a, b;\n")
	}
	list := func() []string { return pick(r, nil, []string{text()}, []string{text(), "", "a,b"}) }
	var last memory.Memory
	for i := range 40 {
		created := time.UnixMilli(1e12 + r.Int64N(1e12))
		next := memory.Memory{
			Project: projects[i%len(projects)], Kind: pick(r, memory.Kinds()...), State: pick(r, memory.States()...),
			Title: pick(r, "", text()), Body: pick(r, "", " \n") + text(), Keywords: list(), Files: list(), Sources: list(),
			Session: pick(r, "", "s1"), Author: pick(r, "", "甲"), Ref: pick(r, "", memory.NewID()), ConflictsWith: pick(r, "", last.ID),
			Origin: pick(r, memory.ByUser, memory.ByRules, memory.BySync), Pinned: r.IntN(2) == 0, Reviewed: r.IntN(2) == 0,
			Quote: pick(r, "", text()), FixStatus: pick(r, "", memory.FixOpen, memory.FixConfirmed), SessionCount: r.IntN(3),
			Created: created, Updated: created.Add(pick(r, 0, time.Hour)),
		}
		if next.State == memory.Superseded {
			next.SupersededBy = last.ID
		}
		last = must(m.store.SaveMemory(next, memory.ByUser)) // one project has capture off
	}
}

func TestExportImportsWithoutLoss(t *testing.T) {
	for seed := range uint64(4) {
		from, to := newMachine(t), newMachine(t)
		from.fill(rand.New(rand.NewPCG(seed, 0)))
		to.wantCounts(to.lines(memory.Import{}, from.export()), "40 added")
		to.wantCounts(to.lines(memory.Import{}, from.export()), "40 unchanged")
		from.wantCounts(from.lines(memory.Import{}, to.export()), "40 unchanged")

		got := to.memories()
		for i, want := range from.memories() {
			if want.Version = got[i].Version; !reflect.DeepEqual(got[i], want) {
				t.Fatalf("seed %d:\n got %#v\nwant %#v", seed, got[i], want)
			}
			if got, want := must(to.store.Project(want.Project)), must(from.store.Project(want.Project)); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got, want)
			}
		}
	}
}

func TestExportIsCopiedIntoAnotherProject(t *testing.T) {
	m := newMachine(t)
	app := storetest.Project(t, m.store, "app", m.folder("app"))
	newer := storetest.Memory(t, m.store, memory.Memory{Project: app.ID, Body: "new"})
	storetest.Memory(t, m.store, memory.Memory{Project: app.ID, Body: "old", State: memory.Superseded, SupersededBy: newer.ID})
	exported, request := m.export(), memory.Import{Project: m.folder("other")}
	m.wantCounts(m.lines(request, exported), "2 added")
	m.wantCounts(m.lines(request, exported), "2 unchanged")
	m.wantProjects("app: new", "app: old", "other: new", "other: old")
	if all := m.memories(); all[3].SupersededBy != all[2].ID {
		t.Errorf("the copy is superseded by %s, want %s", all[3].SupersededBy, all[2].ID)
	}
}

func TestExportJoinsTheProjectOfItsFolder(t *testing.T) {
	from, to := newMachine(t), newMachine(t)
	storetest.Memory(t, from.store, memory.Memory{Project: storetest.Project(t, from.store, "there", "/src/app").ID, Body: "x"})
	storetest.Project(t, to.store, "here", "/src/app")
	to.lines(memory.Import{}, from.export())
	to.wantProjects("here: x")
}

func TestEditedExportUpdatesAndAnOldOneDoesNot(t *testing.T) {
	m := newMachine(t)
	stored := storetest.Memory(t, m.store, memory.Memory{Project: memory.Global, Body: "first"})
	old := m.export()
	m.change(stored, memory.Update{Body: new("second"), Pinned: new(true)})
	m.wantCounts(m.lines(memory.Import{}, old), "1 unchanged")
	m.wantCounts(m.lines(memory.Import{}, strings.ReplaceAll(m.export(), "second", "third")), "1 updated")
	m.wantProjects("global: third")
}

func TestEditedExportCanUndoAPin(t *testing.T) {
	m := newMachine(t)
	m.change(storetest.Memory(t, m.store, memory.Memory{Project: memory.Global, Body: "a note"}), memory.Update{Pinned: new(true)})
	m.wantCounts(m.lines(memory.Import{}, strings.Replace(m.export(), `"pinned":true`, `"pinned":false`, 1)), "1 updated")
}

func TestATextThatWasEditedOutAndErasedIsNotImportedAgain(t *testing.T) {
	m, line := newMachine(t), `{"ref":"door","body":"The door opens to swordfish."}`
	m.lines(memory.Import{}, line)
	m.change(m.memories()[0], memory.Update{Body: new("The door opens to a word.")})
	if err := m.store.Erase(must(m.store.Holding("swordfish"))); err != nil {
		t.Fatal(err)
	}
	m.wantCounts(m.lines(memory.Import{}, line), "1 unchanged")
}

func TestMarkdown(t *testing.T) {
	m := newMachine(t)
	p := storetest.Project(t, m.store, "app", "/src/app")
	for _, stored := range []memory.Memory{
		{ID: "aaaaaaaaaaaaaaa", Kind: memory.Fix, Title: "<b>慢", Body: "# one\n```\ntwo", Files: []string{"a.go"}, Pinned: true},
		{Body: "dropped", State: memory.Forgotten},
	} {
		stored.Project, stored.Created = p.ID, time.Date(2026, 1, 31, 12, 0, 0, 0, time.Local)
		storetest.Memory(t, m.store, stored)
	}
	var out strings.Builder
	if err := WriteMarkdown(&out, m.store, []memory.Project{p, storetest.Project(t, m.store, "empty")}, i18n.English); err != nil {
		t.Fatal(err)
	}
	const want = "# app\n\n/src/app\n\n## &lt;b>慢\n\nFix · 2026-01-31 · `aaaaaaaa` · ★ · a.go\n\n> # one\n> ```\n> two\n\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestMarkdownHasNoLiveMarkupOutsideCode(t *testing.T) {
	for body, want := range map[string]string{
		"Run <script>x()</script> in `List<T>`":   "Run &lt;script>x()&lt;/script> in `List<T>`",
		"```html\n<b>kept</b>\n```\n<b>":          "```html\n<b>kept</b>\n```\n&lt;b>",
		"![a](//host/pixel) [REDACTED] `f[0](x)`": "![a]&#40;//host/pixel) [REDACTED] `f[0](x)`",
		"[a]: javascript:x()":                     "[a]&#58; javascript:x()",
		"<i a=\"`\"> `<b>`":                       "&lt;i a=\"`\"> `&lt;b>`",
		"|a|b|\n|-|-|\n|`a|<b>`|":                 "|a|b|\n|-|-|\n|`a|&lt;b>`|",
	} {
		if got := escapeOutsideCode(body); got != want {
			t.Errorf("%q became %q, want %q", body, got, want)
		}
	}
	written := section(memory.Memory{Title: "\x1b[2Ja", Body: "\x1b]0;b\a `<system-reminder>`"}, i18n.English)
	if strings.ContainsAny(written, "\x1b\a<") {
		t.Errorf("got %q", written)
	}
}

func TestOnlyANewerExportChangesStateAndPin(t *testing.T) {
	from, to := newMachine(t), newMachine(t)
	later := func(m machine, d time.Duration) {
		now := m.store.Now().Add(d)
		m.store.Now = func() time.Time { return now }
	}
	storetest.Memory(t, from.store, memory.Memory{Project: memory.Global, Body: "a note", Pinned: true})
	exports := []string{from.export()}
	for _, update := range []memory.Update{{State: new(memory.Archived), Pinned: new(false)}, {State: new(memory.Active)}} {
		later(from, time.Minute)
		from.change(from.memories()[0], update)
		exports = append(exports, from.export())
	}
	released := regexp.MustCompile(`"changed":"[^"]*",`).ReplaceAllString(exports[0], "")

	later(to, time.Hour)
	to.wantCounts(to.lines(memory.Import{}, exports[1]), "1 added")
	to.wantCounts(to.lines(memory.Import{}, exports[0]+released), "2 unchanged")
	to.wantCounts(to.lines(memory.Import{}, exports[2]), "1 updated")
	to.wantCounts(to.lines(memory.Import{}, exports[1]), "1 unchanged")

	from.lines(memory.Import{}, strings.ReplaceAll(exports[0], "a note", "edited"))
	if got := from.memories()[0]; got.Body != "edited" || got.Pinned {
		t.Errorf("an edited older export gave %+v", got)
	}
}
