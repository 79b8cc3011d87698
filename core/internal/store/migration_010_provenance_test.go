package store

import (
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestProvenanceIsInferredForEarlierRecords(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := Open(t.TempDir())
	check(err)
	defer s.Close()
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	s.Now = func() time.Time { return now }
	save := func(id, supersededBy string) {
		t.Helper()
		_, err := s.SaveMemory(memory.Memory{ID: id, Project: memory.Global, Body: id, SupersededBy: supersededBy}, memory.ByUser)
		check(err)
	}
	save("part", "")
	save("replaced", "")
	now = now.Add(time.Minute)
	save("merged", "")
	save("part", "merged")
	now = now.Add(time.Minute)
	save("replaced", "merged") // by accepting a proposal
	check(s.SaveTidyRun(TidyRun{ID: "run", Project: memory.Global, Proposed: 1, Created: now}))
	check(s.SaveProposal(Proposal{ID: "proposal", Project: memory.Global, Memory: "merged"}))
	check(s.execute("UPDATE projects SET capture_off = TRUE", nil))

	check(inferProvenance(s.writer()))
	if parts, err := s.MergeParts("merged"); err != nil || len(parts) != 1 || parts[0].ID != "part" {
		t.Errorf("the parts are %+v, %v", parts, err)
	}
	if status, err := s.ProposalStatus("proposal"); err != nil || status.Run != "run" {
		t.Errorf("the proposal is %+v, %v", status, err)
	}
	if pauses, err := s.CapturePauses(memory.Global); err != nil || len(pauses) != 1 || !pauses[0].Ended.IsZero() {
		t.Errorf("the pauses are %+v, %v", pauses, err)
	}
}
