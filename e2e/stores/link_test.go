package stores

import (
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
)

// linkWaiting merges the one project that a sync left without a folder into a folder's project.
func (m *machine) linkWaiting(folder string) {
	m.tb.Helper()
	projects, err := m.Projects()
	check(m.tb, err)
	request := memory.MoveRequest{Merge: true}
	for _, p := range projects {
		if len(p.Folders) == 0 {
			request.Links = append(request.Links, memory.Link{Project: p.ID, Folder: folder})
		}
	}
	_, err = m.Move(m.tb.Context(), request)
	check(m.tb, err)
}

func TestAFolderOutsideGitIsSharedByLinkingIt(t *testing.T) {
	remote := newRemote(t)
	a, b := newMachine(t), newMachine(t)
	onA, onB := a.folder("notes"), b.folder("notes")
	a.add(onA, "apples")
	b.add(onB, "bananas")
	check(t, a.Share(onA, remote))
	check(t, b.Share(onB, remote))
	syncInTurn(a, b, a)
	a.linkWaiting(onA)
	b.linkWaiting(onB)

	a.add(onA, "cherries")
	b.add(onB, "dates")
	syncInTurn(a, b, a)
	a.wantInUse(onA, "apples", "bananas", "cherries", "dates")
	b.wantInUse(onB, "apples", "bananas", "cherries", "dates")
}

func TestAMergeSaysWhenItStopsSending(t *testing.T) {
	remote, m := newRemote(t), newMachine(t)
	shop, diary := m.repository("shop"), m.folder("diary")
	m.add(diary, "private words")
	check(t, m.Share(shop, remote))
	for _, preview := range []bool{true, false} {
		move, err := m.Move(t.Context(), memory.MoveRequest{Links: []memory.Link{{Project: diary, Folder: shop}}, Preview: preview})
		check(t, err)
		if got := move.Projects[0].StopsSending; !slices.Equal(got, []string{remote}) || m.sync().Projects[0].Sends != preview {
			t.Errorf("with Preview %t, the move says that it stops sending to %q", preview, got)
		}
	}
}

func TestAMergedProjectNeitherRepeatsNorContradictsItself(t *testing.T) {
	newRemote(t)
	m := newMachine(t)
	old, shop := m.folder("old"), m.folder("shop")
	const repeated, reversed, current = "Deploys go through staging", "We use npm as the package manager", "We use pnpm instead of npm as the package manager"
	m.importLines(old, `{"kind":"fact","body":"`+repeated+`"}`, `{"kind":"decision","created":"2026-01-01","body":"`+reversed+`"}`)
	m.importLines(shop, `{"kind":"fact","body":"`+repeated+`"}`, `{"kind":"decision","created":"2026-02-01","body":"`+current+`"}`)
	wantBriefing := func(folder string, counts map[string]int) {
		t.Helper()
		briefing, err := m.Briefing(t.Context(), folder)
		check(t, err)
		for text, want := range counts {
			if strings.Count(briefing.Text, text) != want {
				t.Errorf("want %q %d times in:\n%s", text, want, briefing.Text)
			}
		}
	}

	_, err := m.Move(t.Context(), memory.MoveRequest{Links: []memory.Link{{Project: old, Folder: shop}}, Merge: true})
	check(t, err)
	wantBriefing(shop, map[string]int{repeated: 1, reversed: 0, current: 1})
	_, err = m.UndoMove(t.Context(), "")
	check(t, err)
	wantBriefing(old, map[string]int{repeated: 1, reversed: 1})
	wantBriefing(shop, map[string]int{repeated: 1, current: 1})
}
