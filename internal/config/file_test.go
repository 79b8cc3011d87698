package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
	"jiyi/internal/testkit"
)

func fileWith(t *testing.T, text string) *File {
	t.Helper()
	f := Open(Home(t.TempDir()))
	save(t, f, text)
	return f
}

func save(t *testing.T, f *File, text string) {
	t.Helper()
	if err := os.WriteFile(f.Path(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func textOf(f *File) string {
	data, _ := os.ReadFile(f.Path())
	return string(data)
}

func TestTemplateHoldsEveryDefault(t *testing.T) {
	for _, lang := range []i18n.Lang{i18n.English, i18n.Chinese} {
		var got Config
		if err := toml.Unmarshal(template(lang), &got); err != nil || got != Default() {
			t.Errorf("%s: got %+v, %v", lang, got, err)
		}
	}
}

func TestManualListsEverySetting(t *testing.T) {
	manual, _ := os.ReadFile(testkit.Repo("docs", "configuration.md"))
	for _, key := range Keys() {
		row := strings.ReplaceAll("| `"+key.Name+"` | `"+key.Default()+"` |", " `` ", " ")
		if !strings.Contains(string(manual), row) {
			t.Errorf("no row %s", row)
		}
	}
}

func TestLoadTakesFilesAsPeopleSaveThem(t *testing.T) {
	want := Default()
	want.Recall.Strictness = 7
	for name, text := range map[string]string{
		"BOM and CRLF": "\uFEFF# 注释\r\n\r\n[recall]\r\nstrictness = 7 # low\r\n",
		"UTF-16":       "\xff\xfe" + strings.Join(strings.Split("recall.strictness=7", ""), "\x00") + "\x00",
		"inline table": "recall = { strictness = 7 }",
		"quoted":       "[ recall ]\n\"strictness\" = \"７\"",
	} {
		if got, err := fileWith(t, text).Load(); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestBrokenFileKeepsTheLastGoodValue(t *testing.T) {
	for line, want := range map[string]string{
		"strictness = 500":                            `line 2: recall.strictness cannot be "500". Use a whole number from 0 to 100.`,
		"strictness = [1]":                            "line 2: recall.strictness takes one value.",
		"strictness = “5”":                            "line 2: This is not valid TOML",
		"strictness":                                  "line 2: This is not valid TOML",
		"# \xd7\xa2\xca\xcd":                          "line 2: This is not valid TOML",
		"strictness = 7\nstrictness = 8":              "line 3: recall.strictness is set twice.",
		"[distill]\nprovider = 'gpt'":                 "Use one of: rules, claude, codex, openai.",
		"[distill]\nbase_url = 'localhost:1234'":      "starts with http://",
		"[distill]\nextra_body = '{a:1}'":             "takes a JSON object",
		"[distill]\nextra_body = '[1]'":               "takes a JSON object",
		"[distill]\nextra_body = '{\"stream\":true}'": `cannot hold "stream"`,
		"[storage]\npath = \"C:\\new\"":               "in single quotes",
	} {
		f := fileWith(t, "recall.strictness = 7")
		good, _ := f.Load()
		save(t, f, "[recall]\n"+line+"\n")
		if got, err := f.Load(); got != good || memory.CodeOf(err) != memory.Invalid || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %+v, %v", line, got, err)
		}
		save(t, f, "")
		if got, err := f.Load(); got != Default() || err != nil {
			t.Errorf("%q, emptied: got %+v, %v", line, got, err)
		}
	}
}

func TestAFileThatWasNeverValidGivesSafeValues(t *testing.T) {
	const rest = "\n[distill]\nprovider = 'claude'\n"
	for text, want := range map[string]string{
		"recall.strictness = 500" + rest:             "capture claude backups storage",
		"recall.strictness = high" + rest:            "capture claude backups storage",
		"# \xca\xcd" + rest:                          "capture claude backups storage",
		"capture.auto = 'of'" + rest:                 "claude backups storage",
		"capture = { auto = flase }" + rest:          "claude backups storage",
		"backup.keep = 0\nstorage.path = “a”" + rest: "capture claude",
		rest + "daily_calls = few":                   "capture backups storage",
		"storage.path = 'a'\n[recall" + rest:         "storage",
		"capture\nauto = false" + rest:               "",
	} {
		f := fileWith(t, text)
		c, err := f.Load()
		var got []string
		for i, holds := range []bool{c.Capture.Auto, c.Distill.Provider == "claude", c.Backup.Auto, f.Check(StorageTable) == nil} {
			if holds {
				got = append(got, []string{"capture", "claude", "backups", "storage"}[i])
			}
		}
		if err == nil || strings.Join(got, " ") != want {
			t.Errorf("%q leaves %q, want %q: %v", text, got, want, err)
		}
	}
}

func TestUnknownKeyIsOnlyReported(t *testing.T) {
	f := fileWith(t, "[recall]\nstrictnes = 1\nhalf_life_days = 2\n")
	if got, err := f.Load(); err != nil || got.Recall.HalfLifeDays != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
	const want = `line 2: There is no setting "recall.strictnes". Use one of: recall.strictness, recall.half_life_days.`
	if unknown := f.Unknown(); len(unknown) != 1 || !strings.HasSuffix(unknown[0].Error(), want) {
		t.Errorf("got %v", unknown)
	}
}

func TestExtraFieldsAsATableAreReportedWithTheRightForm(t *testing.T) {
	f := fileWith(t, "[distill]\nextra_body = { enable_thinking = false }\n")
	_, err := f.Load()
	if unknown := f.Unknown(); err != nil || len(unknown) != 1 || !strings.Contains(unknown[0].Error(), "JSON object in single quotes") {
		t.Errorf("got %v, %v", unknown, err)
	}
}

func TestSetKeepsTheRestOfTheText(t *testing.T) {
	for before, want := range map[string]string{
		"# mine\n[backup]\n  keep=3   # why\nx = 1\n": "# mine\n[backup]\n  keep=9   # why\nx = 1\n",
		"[backup]\nkeep = [0]\n":                      "[backup]\nkeep = 9\n",
		"[backup]\r\nauto = true # on\r\n[x]\r\n":     "[backup]\r\nauto = true # on\r\nkeep = 9\r\n[x]\r\n",
		"[backup] # empty\n[x]":                       "[backup] # empty\nkeep = 9\n[x]",
		"backup.auto = true":                          "backup.auto = true\nbackup.keep = 9",
		"backup = { auto = true }":                    "backup = { auto = true, keep = 9 }",
		"# keep = 3\n":                                "# keep = 3\n\n[backup]\nkeep = 9\n",
	} {
		f := fileWith(t, before)
		if err := f.Set("backup.keep", "9"); err != nil || textOf(f) != want {
			t.Errorf("got %q, %v, want %q", textOf(f), err, want)
		}
	}
}

func TestSetWritesTextAsText(t *testing.T) {
	const path = `D:\我的 "备份" # 1`
	f := Open(Home(filepath.Join(t.TempDir(), "new")))
	if err := f.Set("backup.dir", path); err != nil {
		t.Fatal(err)
	}
	if got, err := f.Load(); err != nil || got.Backup.Dir != path {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRefusedSetChangesNothing(t *testing.T) {
	for _, c := range []struct{ text, key, value string }{
		{"[recall\n", "backup.keep", "9"},
		{"# mine\n", "backup.keep", "0"},
		{"# mine\n", "backup.dir", "a\n[storage]"},
		{"# mine\n", "no.such", "1"},
	} {
		f := fileWith(t, c.text)
		if err := f.SetAll(map[string]string{"backup.auto": "off", c.key: c.value}); err == nil || textOf(f) != c.text {
			t.Errorf("%+v: got %q, %v", c, textOf(f), err)
		}
	}
}

func TestHomeResolvesPaths(t *testing.T) {
	t.Setenv("HOME", "/users/me")
	t.Setenv("JIYI_HOME", "~/work/")
	home, err := FindHome()
	if err != nil || home.IsDefault() {
		t.Fatalf("got %s, %v", home, err)
	}
	for path, want := range map[string]string{"data": "/users/me/work/data", "~": "/users/me", "~x": "/users/me/work/~x", "/disk/db/": "/disk/db"} {
		if got := home.Resolve(path); got != want {
			t.Errorf("Resolve(%q) = %q, want %q", path, got, want)
		}
	}
}
