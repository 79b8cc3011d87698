package e2e

import (
	"os"
	"strings"
	"testing"
)

func TestSyncPage(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories("code/app")
	remote := m.folder("memory.git")
	m.git("init", "--bare", remote)
	m.run("add", "Deploys go through staging")
	m.in(m.folder("code/diary")).run("add", "not for the team")
	tab := m.dashboard("/sync")
	tab.see(".notice", "history keeps whatever was once pushed")
	tab.audit()

	check(t, tab.find(`.entry:has(strong:text-is("app")) button`).Click())
	tab.fill("remote", "https://me:hunter2secret@127.0.0.1:1/memory.git")
	tab.click("Preview")
	tab.see(".form-error", "holds a credential")
	tab.fill("remote", "~/memory.git")
	tab.click("Preview")
	tab.see("dialog .listing", "Deploys go through staging")
	tab.see("dialog .notice", "history keeps whatever was once pushed")
	tab.miss("dialog", "not for the team")
	tab.audit()
	wantNotIn(t, m.pushed(remote), "Deploys")
	tab.click("Share and sync")
	tab.see(".entry", "app: 0 received, 1 sent")
	wantIn(t, m.pushed(remote), "Deploys go through staging")
	wantNotIn(t, m.pushed(remote), "not for the team")

	check(t, os.Rename(remote, remote+".away"))
	tab.click("Sync now")
	tab.see(".toast.danger", "Nothing is lost")
	tab.see(".problem", remote)
	tab.audit()
	check(t, os.Rename(remote+".away", remote))
	tab.click("Sync now")
	tab.miss(".problem", "")

	tab.click("Stop syncing")
	tab.miss("h2", "Shared")
	_, stderr, _ := m.try("sync")
	wantIn(t, stderr, "Nothing is shared")
}

func TestCancellingTheFirstSyncSharesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t).withRepositories()
	remote, awaitCall := m.withHangingSSH()
	m.run("add", "Deploys go through staging")
	tab := m.dashboard("/sync")
	check(t, tab.find(`.entry:has(strong:text-is("app")) button`).Click())
	tab.fill("remote", remote)
	tab.click("Preview")
	tab.click("Share and sync")
	awaitCall()
	tab.click("Cancel")
	eventually(t, "the sharing to be undone", func() bool {
		checks, _, _ := m.try("doctor")
		return !strings.Contains(checks, remote)
	})
}
