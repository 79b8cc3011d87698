package recall

import (
	"cmp"
	"slices"
	"time"

	"jiyi/core/internal/rank"
	"jiyi/core/memory"
)

// The most that one line of a briefing may cost.
const (
	maxLineCost     = 110 * tenthsPerToken
	maxProgressCost = 170 * tenthsPerToken
)

// Briefing is what the first block of a context is composed from.
type Briefing struct {
	Session memory.Session // the one that starts: its ID, Project, Folder, Branch and ClientPID
	Trigger memory.Trigger

	// Candidates are the project's and the global memories, once each and in any order.
	// Score is a memory's importance, and Sessions the number that it came up in.
	Candidates []memory.Candidate

	Sessions map[string]memory.Session // by id, those that the progress memories came from
	Excluded map[string]memory.Verdict // as in Choice
	Budget   int                       // tokens, for the whole block
	Now      time.Time
}

// The sections of a briefing, in their order.
type section int

const (
	pinned   section = iota
	standing         // wishes, and pitfalls that have recurred
	progress
	decisions
	others
)

func (b Briefing) sectionOf(c memory.Candidate) section {
	switch {
	case c.Pinned:
		return pinned
	case c.Kind == memory.Progress:
		return progress
	case rank.IsWish(c.Memory, b.Now) || c.Sessions > 1:
		return standing
	case c.Kind == memory.Decision:
		return decisions
	}
	return others
}

// Compose returns the briefing, and every candidate with its verdict, the most important
// first. Pinned memories, progress and the latest decisions have room kept for them, and the
// other places go by importance. A subagent gets only the pinned and the standing ones.
func (b Briefing) Compose() memory.Trial {
	head := opening + saveHint
	if b.Trigger == memory.OnSubagent {
		head = opening
	}
	budget := itemBudget(b.Budget) - cost(head) + cost(opening)
	wanted, judged := b.lines()
	in := map[section][]item{}
	for _, i := range wanted {
		s := b.sectionOf(i.candidate)
		in[s] = append(in[s], i)
	}

	notes := in[progress]
	lead := fit(notes[:min(len(notes), 1)], max(budget/4, min(budget/2, minItemCost)))
	pins := fit(in[pinned], budget-totalCost(lead))
	taken := slices.Concat(pins, lead)
	taken = takeWhole(taken, notes, min(budget, totalCost(taken)+budget/6))
	taken = takeWhole(taken, latestTwo(in[decisions]), min(budget, totalCost(taken)+budget/12))
	taken = takeWhole(taken, wanted, budget)
	if len(taken) == 0 { // the budget is too small for any whole line
		taken = fit(slices.Concat(notes, wanted)[:min(len(wanted), 1)], budget)
	}

	place := func(i item) int {
		return slices.IndexFunc(wanted, func(w item) bool { return w.candidate.ID == i.candidate.ID })
	}
	slices.SortFunc(taken, func(x, y item) int {
		return cmp.Or(cmp.Compare(b.sectionOf(x.candidate), b.sectionOf(y.candidate)), place(x)-place(y))
	})
	block := renderAfter(head, taken)
	block.PinnedLeftOut = len(in[pinned])
	for _, c := range block.Memories {
		if c.Pinned {
			block.PinnedLeftOut--
		}
	}
	return trialOf(block, judged, b.Budget)
}

// lines returns the lines that may be given, the most important first and progress
// last, and all the candidates with the reason that each would be left out for.
func (b Briefing) lines() (wanted []item, judged []memory.Candidate) {
	candidates := slices.DeleteFunc(slices.Clone(b.Candidates), func(c memory.Candidate) bool {
		foreign := c.Project != b.Session.Project && c.Project != memory.Global
		return foreign || c.State != memory.Active || b.Trigger == memory.OnSubagent && b.sectionOf(c) > standing
	})
	slices.SortStableFunc(candidates, func(x, y memory.Candidate) int {
		return cmp.Or(cmp.Compare(min(b.sectionOf(x), standing), min(b.sectionOf(y), standing)), cmp.Compare(y.Score, x.Score), y.Updated.Compare(x.Updated))
	})
	lines := make([]item, 0, len(candidates))
	var notes []memory.Candidate
	for _, c := range candidates {
		if b.sectionOf(c) == progress {
			notes = append(notes, c)
		} else {
			lines = append(lines, b.line(c))
		}
	}
	slices.SortStableFunc(notes, func(x, y memory.Candidate) int { return y.Updated.Compare(x.Updated) })
	wanted, judged = make([]item, 0, len(candidates)), make([]memory.Candidate, 0, len(candidates))
	for _, i := range append(lines, b.progress(notes)...) {
		i.candidate.Verdict = cmp.Or(b.Excluded[i.candidate.ID], memory.OverBudget)
		if judged = append(judged, i.candidate); i.candidate.Verdict == memory.OverBudget {
			wanted = append(wanted, i)
		}
	}
	return wanted, judged
}

// line writes a memory for a briefing. Only a decision needs its date.
func (b Briefing) line(c memory.Candidate) item {
	switch b.sectionOf(c) {
	case pinned:
		return newShortItem(c, b.Session.Project)
	case decisions:
		return newShortItem(c, b.Session.Project, dateOf(c.Memory)).within(maxLineCost)
	default:
		return newShortItem(c, b.Session.Project).within(maxLineCost)
	}
}

// latestTwo returns the latest two of some items.
func latestTwo(items []item) []item {
	slices.SortStableFunc(items, func(x, y item) int { return y.candidate.Updated.Compare(x.candidate.Updated) })
	return items[:min(len(items), 2)]
}

// takeWhole adds to the items taken, in their order, the others that fit in a budget as they are.
func takeWhole(taken, items []item, budget int) []item {
	budget -= totalCost(taken)
	for _, i := range items {
		if i.cost <= budget && !slices.ContainsFunc(taken, func(t item) bool { return t.candidate.ID == i.candidate.ID }) {
			taken, budget = append(taken, i), budget-i.cost
		}
	}
	return taken
}
