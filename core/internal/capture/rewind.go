package capture

import (
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// rewind takes an exchange out of the conversation. One that a fork copied stays
// with the session that it belongs to.
func (a *assembler) rewind(id string) error {
	a.closeCopy()
	a.checkpoint.InLast, a.checkpoint.Copy = false, ""
	if a.checkpoint.Last == id {
		a.checkpoint.Last = ""
	}
	removed, found := a.remove(id)
	if found && !a.checkpoint.Named && (len(a.exchanges) == 0 || strings.Contains(removed.Prompt, strings.TrimSuffix(a.session.Title, "…"))) {
		a.session.Title = ""
	}
	stored, err := a.tx.Exchange(id)
	switch {
	case memory.CodeOf(err) == memory.NotFound && found:
		a.report.Exchanges--
		a.report.Skip(memory.SkipRewound, 1)
	case memory.CodeOf(err) == memory.NotFound:
	case err != nil:
		return err
	case stored.Session == a.session.ID:
		a.rewound = append(a.rewound, id)
		a.report.Skip(memory.SkipRewound, 1)
	}
	return nil
}

// dropRewound deletes stored exchanges that were rewound, with what was made of
// them. It returns the exchanges that the extractor should see again.
func dropRewound(tx *store.Store, session string, rewound []string) ([]string, error) {
	again, err := distill.Rewind(tx, session, rewound)
	if err != nil {
		return nil, err
	}
	err = tx.UpdateDistillation(session, func(job *store.Distillation) {
		for _, id := range again {
			delete(job.Done, id)
		}
	})
	if err != nil {
		return nil, err
	}
	latest, err := tx.LatestExchanges(session, 1) // for a new progress note
	for _, e := range latest {
		again = append(again, e.ID)
	}
	return again, err
}
