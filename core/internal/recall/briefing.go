package recall

import (
	"cmp"
	"slices"
	"time"

	"jiyi/core/memory"
)

// recentPeriod is how long a note that the user added leads the briefing, and how long
// the progress of other sessions is mentioned.
const recentPeriod = 14 * 24 * time.Hour

// Briefing is what a session's first block is composed from.
type Briefing struct {
	Session  memory.Session // the one that starts: its ID, Project, Folder, Branch and ClientPID
	Trigger  memory.Trigger
	Memories []memory.Memory           // the project's and global ones, in any order; repeats are dropped
	Sessions map[string]memory.Session // by id, those that the progress memories came from
	Known    map[string]bool           // ids of the memories that the context holds already
	Budget   int                       // tokens, for the whole block
	Now      time.Time
}

// Compose returns the block: pinned memories, the user's late notes, progress,
// preferences, and then whatever is most recent.
func (b Briefing) Compose() memory.Block {
	var first, rest []item
	var progress []memory.Memory
	for _, m := range b.usable() {
		switch {
		case b.place(m) <= lateNotes:
			first = append(first, b.item(m))
		case m.Kind == memory.Progress:
			progress = append(progress, m)
		default:
			rest = append(rest, b.item(m))
		}
	}
	lead, others := b.progress(progress)
	rest = append(others, rest...)

	// Each part has a share kept for it, and may use what the others leave.
	budget := itemBudget(b.Budget) - cost(saveHint)
	leadReserve := min(totalCost(lead), max(budget/3, min(budget, minItemCost)))
	restReserve := min(totalCost(rest), budget/5)
	first = fit(first, budget-leadReserve-restReserve)
	rest = fit(rest, budget-leadReserve-totalCost(first))
	lead = fit(lead, budget-totalCost(first)-totalCost(rest))
	return renderAfter(opening+saveHint, slices.Concat(first, lead, rest))
}

// The places in a briefing, apart from progress.
const (
	pinned = iota
	lateNotes
	preferences
	recent
)

func (b Briefing) place(m memory.Memory) int {
	switch {
	case m.Pinned:
		return pinned
	case m.Origin == memory.ByUser && b.Now.Sub(m.Updated) < recentPeriod:
		return lateNotes
	case m.Kind == memory.Preference:
		return preferences
	}
	return recent
}

// usable returns the memories that may be given, once each, by place and then the latest first.
func (b Briefing) usable() []memory.Memory {
	seen := map[string]bool{}
	usable := slices.DeleteFunc(slices.Clone(b.Memories), func(m memory.Memory) bool {
		repeated := seen[m.ID]
		seen[m.ID] = true
		return repeated || m.State != memory.Active || m.Project != b.Session.Project && m.Project != memory.Global ||
			b.Known[m.ID] && m.Kind != memory.Progress // known progress still decides which leads
	})
	slices.SortStableFunc(usable, func(x, y memory.Memory) int {
		return cmp.Or(cmp.Compare(b.place(x), b.place(y)), y.Updated.Compare(x.Updated))
	})
	return slices.DeleteFunc(usable, func(m memory.Memory) bool { return b.Known[m.ID] && b.place(m) <= lateNotes })
}

func (b Briefing) item(m memory.Memory, labels ...string) item {
	return newItem(memory.Candidate{Memory: m}, b.Session.Project, labels...)
}
