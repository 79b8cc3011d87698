package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"jiyi/core/memory"
)

// download presses a button or follows a link, and returns the file that the browser saves.
func (t *tab) download(name string) string {
	t.tb.Helper()
	offered, err := t.page.ExpectDownload(func() error { t.click(name); return nil })
	check(t.tb, err)
	path := filepath.Join(t.tb.TempDir(), offered.SuggestedFilename())
	check(t.tb, offered.SaveAs(path))
	return path
}

func (t *tab) attach(path string) {
	t.tb.Helper()
	check(t.tb, t.find(`[type="file"]`).SetInputFiles(path))
}

func textOfFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	check(tb, err)
	return string(data)
}

func TestANewComputer(t *testing.T) {
	t.Parallel()
	old := newMachine(t)
	old.in(old.folder("code/商城")).newSession().turn("记住：订单表按月分区", "好的，记住了。")
	old.run("add", "Deploys go through staging")
	old.run("config", "set", "recall.strictness", "61")
	tab := old.dashboard("/backups")
	tab.see(".notice", "holds private text")
	tab.click("Back up now")
	tab.see(".entry", "Made by hand")
	tab.audit()
	archive := tab.download("Download")
	check(t, os.RemoveAll(old.folder("code")))

	fresh := newMachine(t)
	check(t, os.RemoveAll(fresh.folder("code")))
	fresh.dir = fresh.folder("src/app")
	shop := fresh.in(fresh.folder("src/商城"))
	tab = fresh.dashboard("/backups")
	tab.see(".empty", "No backups yet")
	tab.click("Upload…")
	tab.attach(archive)
	tab.click("Upload")
	tab.see(`tr:has(td:text-is("61"))`, "recall.strictness")
	tab.see("tr.part", "商城")
	tab.audit()
	tab.click("Restore this backup")

	tab.see("h2", "2 projects have no folder on this machine")
	tab.see(`[name="to"][value="`+fresh.folder("src")+`"]`, "")
	tab.audit()
	tab.click("Preview the rule")
	tab.see("dialog .arrow", shop.dir)
	tab.audit()
	tab.click("Apply")
	tab.see(".notice", "Every project has its folder.")

	briefing := shop.newSession().start()
	wantIn(t, briefing, "订单表按月分区")
	wantNotIn(t, briefing, "staging")
	wantIn(t, fresh.newSession().start(), "Deploys go through staging")
	wantIn(t, fresh.run("config", "get", "recall.strictness"), "61")
}

func TestBackupsPage(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.run("config", "set", "backup.auto", "false")
	m.run("add", "written before")
	backup := ask[memory.Backup](m, "backup")
	m.run("add", "written after")
	tab := m.dashboard("/backups")
	tab.see(".notice.warning", "Daily backups are off")

	tab.click("Upload…")
	tab.attach(m.write("half.zip", textOfFile(t, backup.Path)[:backup.Bytes/2]))
	tab.click("Upload")
	tab.see(".form-error", "half.zip is truncated")
	tab.audit()
	tab.click("Cancel")

	tab.click("Restore…")
	tab.see(".notice.warning", "changed since this backup")
	tab.click("Restore this backup")
	tab.see(".entry", "Before a restore")
	listed := m.run("list")
	wantIn(t, listed, "written before")
	wantNotIn(t, listed, "written after")

	tab.visit("/memories/" + ask[[]memory.Memory](m, "list")[0].ID)
	check(t, tab.find(".panel .menu summary").Click())
	tab.click("Erase for good…")
	tab.click("Erase for good")
	tab.click("2 backups still hold it")
	tab.see(".entry", "Holds what you erased")

	tab.click("Delete")
	tab.see("dialog", backup.Path)
	tab.click("Delete")
	tab.miss(".entry", "Made by hand")
	if _, err := os.Stat(backup.Path); err == nil {
		t.Error("the deleted backup is still on the disk")
	}

	// Only what is listed can be fetched.
	tab.visit("/backups/download?path=" + m.write("notes.txt", "not a backup"))
	tab.see(".empty", "is not among the backups")
}
