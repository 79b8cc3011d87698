package tidy

import (
	"reflect"
	"slices"
	"testing"

	"jiyi/core/memory"
)

// withProposal returns a run that only proposed, since both memories are the user's.
func withProposal(r *rig, bodies ...string) memory.TidyRun {
	r.tb.Helper()
	for _, body := range bodies {
		r.add(memory.Memory{Body: body, Origin: memory.ByUser})
	}
	run := r.tidy()
	if len(run.Changes) > 0 || run.Proposed != 1 || !run.CanUndo() {
		r.tb.Fatalf("the run is %+v", run)
	}
	return run
}

func (r *rig) undo(run memory.TidyRun) memory.TidyRun {
	r.tb.Helper()
	undone, err := Undo(r.store, run.ID)
	r.check(err)
	return undone
}

var proposedPairs = [][]string{
	{"We use Memcached as the cache.", "We replaced Memcached with Redis."},
	{"We use Redis for caching.", "we use Redis for caching"},
}

func TestUndoingARunWithdrawsItsProposalsEvenAcceptedOnes(t *testing.T) {
	for _, bodies := range proposedPairs {
		for accepted := range 2 {
			r := newRig(t)
			run := withProposal(r, bodies...)
			if accepted == 1 {
				_, err := AnswerProposal(r.store, r.proposals()[0].ID, memory.Accept)
				r.check(err)
			}
			if undone := r.undo(run); len(undone.Changes) != accepted || undone.Withdrawn != 1 || len(r.proposals()) > 0 {
				t.Errorf("undoing gave %+v, and left %+v", undone, r.proposals())
			}
			active := r.memories(memory.Active)
			if len(active) != 2 || len(active[0].Keywords)+len(active[1].Keywords) > 0 {
				t.Errorf("the memories are %+v", active)
			}
			if log, err := Log(r.store, r.project.ID, 0); err != nil || slices.ContainsFunc(log, memory.TidyRun.CanUndo) {
				t.Errorf("the log is %+v, %v", log, err)
			}
		}
	}
}

func TestUndoingAnAnswerOpensTheProposalAsItWas(t *testing.T) {
	withoutVersions := func(proposals []memory.Proposal) []memory.Proposal {
		for i, p := range proposals {
			proposals[i] = memory.Proposal{ID: p.ID, Reason: p.Reason, HeldBack: p.HeldBack, Memory: p.Memory, Other: p.Other}
			proposals[i].Memory.Version, p.Other.Version = "", ""
		}
		return proposals
	}
	for _, bodies := range proposedPairs {
		for _, choice := range []memory.Choice{memory.Accept, memory.Reverse} {
			r := newRig(t)
			withProposal(r, bodies...)
			before := withoutVersions(r.proposals())
			answer, err := AnswerProposal(r.store, before[0].ID, choice)
			r.check(err)
			undone := r.undo(answer)
			if after := withoutVersions(r.proposals()); !undone.Reopened || !reflect.DeepEqual(before, after) {
				t.Errorf("%s: before %+v\nafter %+v", choice, before, after)
			}
		}
	}
}
