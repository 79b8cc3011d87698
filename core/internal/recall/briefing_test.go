package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestBriefingOrder(t *testing.T) {
	all := map[string]func(*memory.Memory){
		"fact":       func(*memory.Memory) {},
		"preference": func(m *memory.Memory) { m.Kind = memory.Preference },
		"progress":   func(m *memory.Memory) { m.Kind = memory.Progress },
		"note":       func(m *memory.Memory) { m.Origin = memory.ByUser },
		"pinned":     func(m *memory.Memory) { m.Pinned, m.Updated = true, now.AddDate(-3, 0, 0) },
		"archived":   func(m *memory.Memory) { m.State = memory.Archived },
		"foreign":    func(m *memory.Memory) { m.Project = "other" },
		"known":      func(*memory.Memory) {},
	}
	b := Briefing{Session: memory.Session{Project: "p"}, Known: map[string]bool{"known": true}, Budget: 1000, Now: now}
	for id, change := range all {
		m := note(id, "Something.")
		change(&m)
		b.Memories = append(b.Memories, m, m)
	}
	if got := idsOf(b.Compose()); !slices.Equal(got, []string{"pinned", "note", "progress", "preference", "fact"}) {
		t.Errorf("got %v", got)
	}
}

func TestPinsDoNotCrowdOutProgress(t *testing.T) {
	progress := note("progress", "Next: write the migration.")
	progress.Kind = memory.Progress
	b := Briefing{Session: memory.Session{Project: "p"}, Memories: []memory.Memory{progress}, Budget: 1000, Now: now}
	for i := range 30 {
		m := note(fmt.Sprint(i), strings.Repeat("很长的置顶。", 100))
		m.Pinned = true
		b.Memories = append(b.Memories, m)
	}
	if text := b.Compose().Text; !strings.Contains(text, progress.Body) {
		t.Error(text)
	}
}

func TestWhichProgressLeads(t *testing.T) {
	sessions := []memory.Session{ // the latest first
		{ID: "script", Folder: "/app", Branch: "main"},
		{ID: "feature", Folder: "/app", Branch: "feature", Attended: true},
		{ID: "latest", Folder: "/app", Branch: "main", Attended: true},
		{ID: "cleared", Folder: "/app", Branch: "main", Attended: true, ClientPID: 7},
		{ID: "own", Folder: "/app", Branch: "main", Attended: true},
	}
	for want, b := range map[string]Briefing{
		"latest":  {Trigger: memory.OnStartup, Session: memory.Session{ID: "new", ClientPID: 7}},
		"cleared": {Trigger: memory.OnClear, Session: memory.Session{ID: "new", ClientPID: 7}},
		"own":     {Trigger: memory.OnCompact, Session: memory.Session{ID: "own"}},
	} {
		b.Session.Project, b.Session.Folder, b.Session.Branch = "p", "/app", "main"
		b.Budget, b.Now, b.Sessions = 1000, now, map[string]memory.Session{}
		for i, s := range sessions {
			m := note(s.ID, "Progress.")
			m.Kind, m.Session, m.Updated = memory.Progress, s.ID, now.Add(-time.Duration(i)*time.Hour)
			b.Memories, b.Sessions[s.ID] = append(b.Memories, m), s
		}
		if block := b.Compose(); idsOf(block)[0] != want || !strings.Contains(block.Text, "on branch feature") {
			t.Errorf("want %s first in:\n%s", want, block.Text)
		}
	}
}
