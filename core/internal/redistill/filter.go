package redistill

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// filter leaves out the candidates that would retell a memory that stays as it is:
// one that the user edited or archived, that a model wrote, or that was found outdated.
type filter struct {
	staying, withdrawn map[string][]memory.Memory // by source
}

func newFilter(tx *store.Store, exchanges []string) (filter, error) {
	f := filter{staying: map[string][]memory.Memory{}, withdrawn: map[string][]memory.Memory{}}
	citing, err := tx.Citing(exchanges)
	if err != nil {
		return f, err
	}
	withdrawn := map[string]memory.Memory{}
	for _, m := range citing {
		isWithdrawn, err := distill.IsWithdrawn(tx, m)
		if err != nil {
			return f, err
		}
		if isWithdrawn {
			withdrawn[m.ID] = m
			addBySource(f.withdrawn, m)
		}
	}
	for _, m := range citing {
		merged := distill.SharesSource(m, withdrawn[m.SupersededBy]) // into a duplicate that is now withdrawn
		if _, isWithdrawn := withdrawn[m.ID]; !isWithdrawn && !merged {
			addBySource(f.staying, m)
		}
	}
	return f, nil
}

func addBySource(index map[string][]memory.Memory, m memory.Memory) {
	if m.Kind == memory.Progress {
		return
	}
	for _, source := range m.Sources {
		index[source] = append(index[source], m)
	}
}

// wanted returns those of a session's candidates that are to be saved.
func (f filter) wanted(tx *store.Store, session string, candidates []distill.Candidate) ([]distill.Candidate, error) {
	progress, _, err := load(tx, distill.ProgressID(session))
	if err != nil {
		return nil, err
	}
	progressWithdrawn, err := distill.IsWithdrawn(tx, progress)
	if err != nil {
		return nil, err
	}
	var wanted []distill.Candidate
	for _, c := range candidates {
		var staying, siblings []memory.Memory
		for _, source := range c.Sources {
			staying, siblings = append(staying, f.staying[source]...), append(siblings, f.withdrawn[source]...)
		}
		if c.Kind == memory.Progress && progress.ID != "" && !progressWithdrawn {
			continue
		}
		if slices.ContainsFunc(staying, func(m memory.Memory) bool { return c.Retells(m, siblings) }) {
			continue
		}
		// The session may later have been given its own old memory. Taking that one's place is no echo of it.
		c.Firsthand = c.Firsthand || slices.ContainsFunc(siblings, func(m memory.Memory) bool { return m.Session == session && c.Retells(m, nil) })
		wanted = append(wanted, c)
	}
	return wanted, nil
}
