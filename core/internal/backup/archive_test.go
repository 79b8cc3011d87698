package backup

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jiyi/core/internal/store"
	"jiyi/internal/i18n"
)

// zipped returns a zip file of entries, and of others that have only a header.
func zipped(tb testing.TB, entries map[string]string, bare ...*zip.FileHeader) []byte {
	tb.Helper()
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for name, content := range entries {
		entry, err := writer.CreateHeader(&zip.FileHeader{Name: name})
		must(tb, err)
		_, err = entry.Write([]byte(content))
		must(tb, err)
	}
	for _, header := range bare {
		_, err := writer.CreateRaw(header)
		must(tb, err)
	}
	must(tb, writer.Close())
	return packed.Bytes()
}

func TestABadArchiveIsRefusedAndNothingChanges(t *testing.T) {
	source := newMachine(t, "archived")
	good := unzip(t, source.backUp())
	whole := zipped(t, good)
	with := func(name, content string) []byte {
		entries := maps.Clone(good)
		entries[name] = content
		return zipped(t, entries)
	}
	changedDatabase := func(statements string) []byte {
		source.exec(statements)
		copied := store.Dir(t.TempDir())
		must(t, source.store().CopyTo(t.Context(), copied))
		database, err := os.ReadFile(copied.Database())
		must(t, err)
		return with(store.DatabaseFile, string(database))
	}
	link := &zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	database := good[store.DatabaseFile]

	m := newMachine(t, "present")
	for _, tc := range []struct {
		name    string
		archive []byte
		says    string
	}{
		{"empty", nil, "truncated"},
		{"cut short", whole[:len(whole)/2], "truncated"},
		{"a changed byte", bytes.Replace(whole, []byte("archived"), []byte("Archived"), 1), "damaged"},
		{"not a zip file", []byte("hello"), "not a jiyi backup"},
		{"another program's", zipped(t, map[string]string{store.DatabaseFile: database}), "not a jiyi backup"},
		{"no database", zipped(t, map[string]string{manifestFile: good[manifestFile]}), "damaged"},
		{"an empty database", with(store.DatabaseFile, ""), "not a jiyi backup"},
		{"a corrupt database", with(store.DatabaseFile, database[:8192]+strings.Repeat("\xff", len(database)-8192)), "damaged"},
		{"a newer layout", with(manifestFile, `{"layout": 2, "holdings": 7}`), "newer jiyi"},
		{"a newer format", with(manifestFile, `{"layout": 1, "format": ["jiyi_999"]}`), "newer jiyi"},
		{"a newer database", changedDatabase("INSERT INTO _migrations (file, applied) VALUES ('jiyi_999', 1)"), "newer jiyi"},
		{"a way up", with("../outside", "x"), "leads outside"},
		{"a way up on Windows", with(`..\outside`, "x"), "leads outside"},
		{"an absolute entry", with("/outside", "x"), "leads outside"},
		{"a link", zipped(t, good, link), "leads outside"},
		{"too large", zipped(t, good, &zip.FileHeader{Name: "large", UncompressedSize64: MaxBytes}), "limit of 8 GB"},
	} {
		path := filepath.Join(t.TempDir(), "bad.zip")
		must(t, os.WriteFile(path, tc.archive, 0o600))
		if _, err := m.Restore(t.Context(), path, m.open.MakeReadOnly); err == nil || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%s: got %v, want %q", tc.name, err, tc.says)
		}
		if left := hiddenFolders(m); len(left) > 0 || len(m.List(i18n.English)) > 0 {
			t.Fatalf("%s left %q or a backup behind", tc.name, left)
		}
	}
	m.restart()
	m.wantMemories("present")
}

func hiddenFolders(m *machine) []string {
	folders, err := filepath.Glob(filepath.Join(string(m.store()), ".*"))
	must(m.tb, err)
	return folders
}

func TestAnArchiveThatWasZippedAgainCanBeAddedAndRestored(t *testing.T) {
	entries := map[string]string{"__MACOSX/backup/._data.db": "x"}
	for name, content := range unzip(t, newMachine(t, "archived").backUp()) {
		entries["backup/"+name] = content
	}
	m := newMachine(t)
	if _, err := m.Add("notes.txt", strings.NewReader("hello")); err == nil || !strings.HasPrefix(err.Error(), "notes.txt is not") {
		t.Errorf("got %v for a text file", err)
	}
	added, err := m.Add("backup.zip", bytes.NewReader(zipped(t, entries)))
	must(t, err)
	_, err = m.Restore(t.Context(), added.Path, m.open.MakeReadOnly)
	must(t, err)
	m.restart()
	m.wantMemories("archived")

	must(t, m.Delete(added.Path))
	if m.Delete(m.store().Database()) == nil {
		t.Error("a file that is no backup was deleted")
	}
}
