package recall

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

func briefingOf(budget int, memories ...memory.Memory) Briefing {
	b := Briefing{Session: memory.Session{Project: "p"}, Budget: budget, Now: now}
	for _, m := range memories {
		b.Candidates = append(b.Candidates, memory.Candidate{Memory: m, Sessions: m.SessionCount})
	}
	return b
}

func TestBriefingOrder(t *testing.T) {
	all := map[string]func(*memory.Memory){
		"fact":       func(*memory.Memory) {},
		"preference": func(m *memory.Memory) { m.Kind = memory.Preference },
		"progress":   func(m *memory.Memory) { m.Kind = memory.Progress },
		"note":       func(m *memory.Memory) { m.Origin, m.Updated = memory.ByUser, now.Add(-time.Hour) },
		"pitfall":    func(m *memory.Memory) { m.Kind, m.SessionCount, m.Updated = memory.Fix, 2, now.AddDate(0, 0, -1) },
		"decision":   func(m *memory.Memory) { m.Kind = memory.Decision },
		"pinned":     func(m *memory.Memory) { m.Pinned, m.Updated = true, now.AddDate(-3, 0, 0) },
		"archived":   func(m *memory.Memory) { m.State = memory.Archived },
		"foreign":    func(m *memory.Memory) { m.Project = "other" },
		"known":      func(*memory.Memory) {},
	}
	var memories []memory.Memory
	for id, change := range all {
		m := note(id, "Something.")
		change(&m)
		memories = append(memories, m)
	}
	b := briefingOf(1000, memories...)
	b.Excluded = map[string]memory.Verdict{"known": memory.Known}
	if got := idsOf(b.Compose().Given); !slices.Equal(got, []string{"pinned", "preference", "note", "pitfall", "progress", "decision", "fact"}) {
		t.Errorf("a session gets %v", got)
	}
	b.Trigger = memory.OnSubagent
	if got := idsOf(b.Compose().Given); !slices.Equal(got, []string{"pinned", "preference", "note", "pitfall"}) {
		t.Errorf("a subagent gets %v", got)
	}
}

func TestPinsDoNotCrowdOutProgress(t *testing.T) {
	progress := note("progress", "Next: write the migration.")
	progress.Kind = memory.Progress
	b := briefingOf(1000, progress)
	for i := range 30 {
		m := note(fmt.Sprint(i), strings.Repeat("很长的置顶。", 100))
		m.Pinned = true
		b.Candidates = append(b.Candidates, memory.Candidate{Memory: m})
	}
	block := b.Compose().Given
	if !strings.Contains(block.Text, progress.Body) {
		t.Error(block.Text)
	}
	if given := len(block.Memories) - 1; given == 0 || given+block.PinnedLeftOut != 30 {
		t.Errorf("%d are given, and %d reported as left out", given, block.PinnedLeftOut)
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
			b.Candidates, b.Sessions[s.ID] = append(b.Candidates, memory.Candidate{Memory: m}), s
		}
		if block := b.Compose().Given; idsOf(block)[0] != want || !strings.Contains(block.Text, "on branch feature") {
			t.Errorf("want %s first in:\n%s", want, block.Text)
		}
	}
}

func TestALongLineKeepsItsCure(t *testing.T) {
	story, chineseStory := strings.Repeat("The export hung again after the nightly job had run. ", 20), strings.Repeat("导出任务在夜间批处理之后又卡住了，", 30)
	for body, cure := range map[string]string{
		story + "\nCause: a leak.\nFix: close the rows in exportBatch.":                                  "Fix: close the rows in exportBatch.",
		story + "It was fixed by closing the rows. " + story:                                             "fixed by closing the rows.",
		story + "Close the rows after each batch.":                                                       "Close the rows after each batch.",
		story + "Titles start with `fix:` here. " + story + "We solved it by closing the rows. " + story: "We solved it by closing the rows.",
		chineseStory + "修復：每批結束後釋放連接。" + chineseStory:                                                    "修復：每批結束後釋放連接。",
		story + "Workaround：close the rows. " + story:                                                    "Workaround：close the rows.",
		story + "Fix : close the rows. " + story:                                                         "Fix : close the rows.",
		story + "It’s the job’s leak. Fix: don’t keep the rows. " + story:                                "Fix: don’t keep the rows.",
		chineseStory + "改成每批结束后释放连接。":                                                                    "改成每批结束后释放连接。",
	} {
		m := note("long", body)
		m.Kind = memory.Fix
		line := briefingOf(1000, m).Compose().Given.Memories[0]
		if !line.Cut || !strings.Contains(line.Line, cure) || !strings.Contains(line.Line, body[:18]) || cost(line.Line) > maxLineCost {
			t.Errorf("want the problem and %q in:\n%s", cure, line.Line)
		}
	}
}

func TestProgressLosesWhatWasRetracted(t *testing.T) {
	progress := note("progress", "Done: Sessions now live in Redis. Added the login page.\nNext: 把超时改成三十秒")
	progress.Title = "keep sessions in Redis"
	got, left := WithoutRetracted(progress, []string{"We keep sessions in Redis.", "超时改成三十秒"})
	if !left || got.Text() != "Added the login page." {
		t.Errorf("got %q", got.Text())
	}
	if got, _ := WithoutRetracted(progress, []string{"Use pnpm, never npm."}); got.Text() != progress.Text() {
		t.Errorf("an unrelated text leaves %q", got.Text())
	}
	if _, left := WithoutRetracted(progress, []string{progress.Body}); left {
		t.Error("something is left of a note that was retracted whole")
	}
}
