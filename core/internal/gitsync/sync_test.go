package gitsync

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

func TestOnlyASharedProjectsMemoriesTravel(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	folder, home := a.project.Folders[0], os.Getenv("HOME")
	id := storetest.Memory(t, a.store, memory.Memory{
		Project: a.project.ID, Kind: memory.Fix, Title: "连接池", Pinned: true, Session: "session-1", Sources: []string{"exchange-1"},
		Body:  "连接池在 " + folder + "/db/pool.go 里配置\n+++\nsee " + home + "/notes",
		Files: []string{"db/pool.go", folder + "/main.go", "/etc/hosts", "../other/x.go"},
	}).ID
	a.update(a.add("forgotten before it left"), memory.Update{State: new(memory.Forgotten)})
	storetest.Memory(t, a.store, memory.Memory{Project: memory.Global, Body: "a global habit"})
	storetest.Memory(t, a.store, memory.Memory{Project: a.addProject("diary").ID, Body: "another project's"})
	preview, err := a.Preview(a.project, remote)
	check(t, err)
	syncInTurn(a, b)

	sent := a.get(id)
	want := memory.Memory{
		ID: id, Project: b.project.ID, ProjectName: "shop", Kind: memory.Fix, Title: "连接池", State: memory.Active,
		Body: "连接池在 ./db/pool.go 里配置\n+++\nsee ~/notes", Files: []string{"db/pool.go", "main.go"},
		Origin: memory.BySync, Author: "Tester", Created: sent.Created, Updated: sent.Updated, Version: b.get(id).Version,
	}
	if diff := cmp.Diff([]memory.Memory{want}, b.all()); diff != "" {
		t.Error(diff)
	}
	if len(preview) != 1 || preview[0].Body != want.Body {
		t.Errorf("the preview showed %+v", preview)
	}
	for _, private := range []string{folder, home, "session-1", "exchange-1", "forgotten before", "global habit", "diary"} {
		if strings.Contains(history(t, remote), private) {
			t.Errorf("%q left the machine", private)
		}
	}

	// Archiving there must not bring the travelling form of the text back here.
	b.update(id, memory.Update{State: new(memory.Archived)})
	syncInTurn(b, a)
	if got := a.get(id); got.State != memory.Archived || got.Body != sent.Body || !got.Pinned {
		t.Errorf("after an archiving elsewhere: %+v", got)
	}
	before := history(t, remote)
	if syncInTurn(a, b); history(t, remote) != before {
		t.Error("a sync with nothing to send made a commit")
	}
}

func TestTwoEditsBothSurviveWhateverTheClocks(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	a.store.Now = func() time.Time { return time.Now().AddDate(10, 0, 0) }
	id := a.add("port 1")
	syncInTurn(a, b)
	if b.get(id).Updated.After(time.Now()) {
		t.Error("a wrong clock dated a memory in the future")
	}
	a.update(id, memory.Update{Body: new("port 2")})
	b.update(id, memory.Update{Body: new("port 3"), Pinned: new(true)})
	a.sync()
	if line := b.sync().Projects[0]; line.Conflicts != 1 || line.Unpinned != 1 {
		t.Errorf("reported %+v", line)
	}
	a.sync()
	for _, m := range []*machine{a, b} {
		aside, err := m.store.Conflicts("")
		check(t, err)
		if kept := m.get(id); len(aside) != 1 || aside[0].Body != "port 3" || kept.Body != "port 2" || kept.Pinned {
			t.Errorf("kept %+v, set aside %+v", kept, aside)
		}
	}
}

func TestWhatWasDeletedDoesNotComeBack(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	purged, forgotten, removed := a.add("purged"), a.add("forgotten"), a.add("removed by hand")
	syncInTurn(a, b)
	a.erase(purged)
	a.update(forgotten, memory.Update{State: new(memory.Forgotten)})
	editByHand(t, remote, func(folder string) { check(t, os.Remove(filepath.Join(folder, removed+".md"))) })
	b.update(purged, memory.Update{Body: new("edited meanwhile")})
	b.update(forgotten, memory.Update{Body: new("edited meanwhile")})
	syncInTurn(b, a, b, a)

	for _, m := range []*machine{a, b, newMachine(t, remote)} {
		m.sync()
		for _, left := range m.all() {
			if left.ID == purged || left.State != memory.Forgotten {
				t.Errorf("came back: %+v", left)
			}
		}
	}
	if got := a.get(forgotten).Body; got != "edited meanwhile" {
		t.Errorf("the edit of a forgotten memory was lost: %q", got)
	}
}

func TestAFileDeletedByHandCanBeBroughtBack(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	id := a.add("wanted after all")
	syncInTurn(a, b)
	editByHand(t, remote, func(folder string) { check(t, os.Remove(filepath.Join(folder, id+".md"))) })
	syncInTurn(a, b)
	a.update(id, memory.Update{State: new(memory.Active)})
	syncInTurn(a, b, a)
	if onA, onB := a.get(id).State, b.get(id).State; onA != memory.Active || onB != memory.Active {
		t.Errorf("it is %s and %s", onA, onB)
	}
}

func TestARevertSurvivesAnEditElsewhere(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	id := a.add("first")
	syncInTurn(a, b)
	a.update(id, memory.Update{Body: new("second")})
	syncInTurn(a, b)
	a.update(id, memory.Update{Body: new("first")})
	b.update(id, memory.Update{Body: new("third")})
	syncInTurn(a, b, a)
	if all := a.all(); len(all) != 2 || all[0].Body+all[1].Body != "firstthird" && all[0].Body+all[1].Body != "thirdfirst" {
		t.Errorf("got %+v", all)
	}
}

func TestWhatArrivesIsNotTrusted(t *testing.T) {
	remote := newRemote(t)
	a := newMachine(t, remote)
	a.sync()
	global := storetest.Memory(t, a.store, memory.Memory{Project: memory.Global, Body: "mine"}).ID
	other := storetest.Memory(t, a.store, memory.Memory{Project: a.addProject("diary").ID, Body: "mine too"}).ID
	note := func(header, body string) []byte { return []byte("+++\nkind = 'note'\n" + header + "+++\n" + body) }
	editByHand(t, remote, func(folder string) {
		outside := filepath.Join(t.TempDir(), "outside.md")
		for path, content := range map[string][]byte{
			outside:            note("", "outside the clone"),
			"notepad.md":       []byte("\uFEFF+++\r\nkind = 'fact'\r\npinned = true\r\nfiles = ['../../x']\r\n+++\r\n密码是 Xk92mfQ7zz\r\n"),
			"huge.md":          note("", strings.Repeat("x", maxFileBytes)),
			"prose.md":         []byte("no header"),
			"state.md":         note("state = 'supreme'\n", "text"),
			"Odd Name.md":      note("", "text"),
			global + ".md":     note("", "taken over"),
			other + ".md":      []byte("+++\nstate = 'erased'\n+++\n"),
			"../global/all.md": note("", "made global"),
		} {
			if !filepath.IsAbs(path) {
				path = filepath.Join(folder, path)
			}
			check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)))
		}
		check(t, os.Symlink(outside, filepath.Join(folder, "link.md")))
	})

	if skipped := a.sync().Skipped; len(skipped) != 6 {
		t.Errorf("skipped %+v, want 6 files", skipped)
	}
	got := map[string]string{}
	for _, m := range a.all() {
		got[m.ID] = m.Body
	}
	if diff := cmp.Diff(map[string]string{global: "mine", other: "mine too", "notepad": "密码是 [REDACTED]"}, got); diff != "" {
		t.Error(diff)
	}
	if m := a.get("notepad"); m.Pinned || m.Reviewed || m.Files != nil || m.Author != "unknown" {
		t.Errorf("arrived as %+v", m)
	}
}

func TestOtherProjectsOfARemoteOnlyReceive(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	for _, name := range []string{"known", "sealed", "unknown"} {
		p := a.addProject(name)
		check(t, a.Share(p, remote))
		storetest.Memory(t, a.store, memory.Memory{Project: p.ID, Body: "from " + name})
	}
	storetest.Memory(t, b.store, memory.Memory{Project: b.addProject("known").ID, Body: "never offered"})
	sealed := b.addProject("sealed")
	sealed.Sealed = true
	_, err := b.store.SaveProject(sealed)
	check(t, err)
	a.sync()

	got := map[string]memory.SyncedProject{}
	for _, line := range b.sync().Projects {
		line.Project = ""
		got[line.Name] = line
	}
	want := map[string]memory.SyncedProject{
		"shop":    {Name: "shop", Sends: true},
		"known":   {Name: "known", Received: 1},
		"unknown": {Name: "unknown", Received: 1, Waiting: true},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if strings.Contains(history(t, remote), "never offered") {
		t.Error("a project that was not shared from here was sent")
	}
	if err := b.Share(sealed, remote); memory.CodeOf(err) != memory.Invalid {
		t.Errorf("sharing a sealed project gave %v", err)
	}
}

func TestAMemoryMovesBetweenSharedProjects(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t, remote), newMachine(t, remote)
	// Its folder sorts first, so it pulls the memory before the other project has pulled its removal.
	here, there := a.addProject("admin"), b.addProject("admin")
	check(t, errors.Join(a.Share(here, remote), b.Share(there, remote)))
	id := a.add("belongs to admin")
	syncInTurn(a, b)
	a.update(id, memory.Update{Project: &here.ID})
	syncInTurn(a, b, a)
	if got := b.get(id); got.Project != there.ID || got.State != memory.Active || a.get(id).State != memory.Active {
		t.Errorf("after the move: %+v", got)
	}
}

func TestTheNextSyncCarriesOn(t *testing.T) {
	refuse := func(t *testing.T, remote string) {
		t.Helper()
		check(t, os.WriteFile(filepath.Join(remote, "hooks", "pre-receive"), []byte("#!/bin/sh\nrm \"$0\"; exit 1\n"), 0o700))
	}
	for name, mishap := range map[string]func(t *testing.T, a *machine, remote string){
		"offline": func(t *testing.T, a *machine, remote string) {
			t.Helper()
			check(t, os.Rename(remote, remote+".away"))
			wantFailure(t, a)
			check(t, os.Rename(remote+".away", remote))
		},
		"a rejected push": func(t *testing.T, a *machine, remote string) {
			t.Helper()
			refuse(t, remote)
			wantFailure(t, a)
		},
		"a kill that left git's locks": func(t *testing.T, a *machine, remote string) {
			t.Helper()
			for _, name := range []string{busyFile, "refs/heads/trunk.lock", "refs/jiyi/outgoing.lock"} {
				check(t, os.WriteFile(filepath.Join(a.cloneDir(remote), name), nil, 0o600))
			}
		},
		"a kill between the push and its record": func(t *testing.T, a *machine, _ string) {
			t.Helper()
			shares, err := a.store.Shares()
			check(t, err)
			bases, err := a.store.Bases(shares[0].ID)
			check(t, err)
			a.sync()
			for id, base := range bases {
				check(t, a.store.SaveBase(base))
				a.update(id, memory.Update{Title: new("edited again")})
			}
		},
		"a remote whose history was rewritten": func(t *testing.T, _ *machine, remote string) {
			t.Helper()
			runGit(t, remote, "update-ref", "-d", "refs/heads/trunk")
		},
	} {
		t.Run(name, func(t *testing.T) {
			remote := newRemote(t)
			a, b := newMachine(t, remote), newMachine(t, remote)
			id := a.add("first")
			a.sync()
			a.update(id, memory.Update{Body: new("second")})
			mishap(t, a, remote)
			syncInTurn(a, b)
			if got := b.all(); len(got) != 1 || got[0].Body != "second" || got[0].State != memory.Active {
				t.Errorf("got %+v", got)
			}
			if shares, err := a.Shares(); err != nil || shares[0].Error != "" || shares[0].Synced.IsZero() {
				t.Errorf("the last result is %+v, %v", shares, err)
			}
		})
	}
}

func wantFailure(t *testing.T, m *machine) {
	t.Helper()
	results, err := m.Sync(t.Context())
	check(t, err)
	shares, err := m.Shares()
	check(t, err)
	if results[0].Err == nil || shares[0].Error == "" {
		t.Errorf("the failure went unreported: %+v, %+v", results, shares)
	}
}

func TestMachinesThatPushAtOnceAllGetThrough(t *testing.T) {
	remote := newRemote(t)
	machines := []*machine{newMachine(t, remote), newMachine(t, remote), newMachine(t, remote)}
	failures := make(chan error)
	for _, m := range machines {
		m.add("from " + m.project.ID)
		go func() {
			results, err := m.Sync(t.Context())
			if err == nil {
				err = results[0].Err
			}
			failures <- err
		}()
	}
	check(t, errors.Join(<-failures, <-failures, <-failures))
	for _, m := range machines {
		m.sync()
		if n, err := m.store.CountMemories(memory.Filter{Project: m.project.ID}); n != 3 || err != nil {
			t.Errorf("a machine has %d of the 3 memories: %v", n, err)
		}
	}
}

func TestAddressesThatAreRefused(t *testing.T) {
	for remote, refused := range map[string]bool{
		"git@example.com:me/memory.git":                false,
		"https://me@example.com/memory.git":            false,
		"/Volumes/备份 盘/memory.git":                     false,
		"https://me:Xk92mfQ7zz@example.com/memory.git": true,
		"--upload-pack=touch x":                        true,
		"../memory.git":                                true,
		" ":                                            true,
	} {
		if err := checkShareable(memory.Project{}, remote); (err != nil) != refused {
			t.Errorf("%q: %v", remote, err)
		}
	}
}
