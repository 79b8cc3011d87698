package capture

import (
	"cmp"
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/recall"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// assembler puts a chunk's entries together into exchanges, within a transaction.
type assembler struct {
	tx         *store.Store
	session    memory.Session
	checkpoint checkpoint
	roots      []string
	pauses     []store.CapturePause
	report     *memory.CaptureReport

	exchanges []memory.Exchange // the session's latest, and then the new ones
	unsaved   int               // index of the first that has changed
	copied    *copiedExchange   // the exchange being read, if it is stored already
	rewound   []string          // ids of the stored exchanges that the user has rewound
}

func newAssembler(tx *store.Store, session memory.Session, at checkpoint, roots []string, report *memory.CaptureReport) (*assembler, error) {
	latest, err := tx.LatestExchanges(session.ID, contextExchanges)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(latest, func(e memory.Exchange) bool { return e.ID == at.Last }); i >= 0 {
		last := latest[i]
		latest = slices.Insert(slices.Delete(latest, i, i+1), 0, last)
	} else {
		at.Last, at.InLast = "", false // it has been erased, or a fork has gone on with it
	}
	slices.Reverse(latest)
	a := &assembler{tx: tx, session: session, checkpoint: at, roots: roots, report: report, exchanges: latest, unsaved: len(latest)}
	if a.pauses, err = tx.CapturePauses(session.Project); err != nil {
		return nil, err
	}
	return a, a.resumeCopy()
}

func (a *assembler) add(entry agent.Entry) error {
	a.session.Branch = cmp.Or(entry.Branch, a.session.Branch)
	if entry.Time.After(a.session.Updated) {
		a.session.Updated = entry.Time
	}
	switch {
	case entry.Kind == agent.UserSaid:
		return a.open(entry)
	case entry.Kind == agent.Rewound:
		return a.rewind(entry.ID)
	case entry.Kind == agent.TitleGiven || entry.Kind == agent.TitleGuessed:
		return a.setTitle(entry)
	case a.isInPause(entry):
		a.closeCopy()
		a.checkpoint.InLast, a.checkpoint.Copy = false, ""
	case a.copied != nil:
		extend(&a.copied.read, entry, a.roots)
	case a.checkpoint.InLast:
		last := len(a.exchanges) - 1
		a.unsaved = min(a.unsaved, last)
		extend(&a.exchanges[last], entry, a.roots)
	}
	return nil
}

// open starts an exchange, unless a fork, a resume or an earlier read has stored
// it already, or it is to be left out.
func (a *assembler) open(entry agent.Entry) error {
	e := memory.Exchange{
		ID: entry.ID, Project: a.session.Project, Session: a.session.ID, Via: entry.Via,
		Prompt: trimPrompt(recall.WithoutBlocks(entry.Text)), Created: cmp.Or(entry.Time, a.session.Updated),
		Rejected: rejectedCall(entry, a.roots),
	}
	a.closeCopy()
	a.checkpoint.InLast, a.checkpoint.Copy, a.checkpoint.HadPrompt = false, "", true
	reason, err := a.reasonToLeaveOut(entry)
	if err != nil {
		return err
	}
	if reason != "" {
		a.leaveOut(reason)
		return nil
	}
	if e.ID == a.checkpoint.Last { // a file that was replaced has reached it again
		last := len(a.exchanges) - 1
		a.exchanges[last], a.unsaved, a.checkpoint.InLast = e, min(a.unsaved, last), true
		return nil
	}
	if known, err := a.isKnown(e); known || err != nil {
		return err
	}
	if len(a.exchanges) > 0 {
		e.Tasks = slices.Clone(a.exchanges[len(a.exchanges)-1].Tasks)
	}
	a.exchanges = append(a.exchanges, e)
	a.checkpoint.Last, a.checkpoint.InLast = e.ID, true
	a.report.Exchanges++
	return nil
}

// isKnown reports whether an exchange has been read before. A stored one is read on as a copy.
func (a *assembler) isKnown(e memory.Exchange) (bool, error) {
	stored, err := a.tx.Exchange(e.ID)
	switch {
	case err == nil && slices.Contains(a.rewound, e.ID): // the transcript repeats its history
		a.rewound = slices.DeleteFunc(a.rewound, func(id string) bool { return id == e.ID })
		return false, nil
	case err == nil:
		a.copied = &copiedExchange{stored: stored, read: e}
	case memory.CodeOf(err) != memory.NotFound:
		return false, err
	case !slices.ContainsFunc(a.exchanges, func(other memory.Exchange) bool { return other.ID == e.ID }):
		return false, nil
	}
	a.report.Skip(memory.SkipKnownExchange, 1)
	return true, nil
}

// remove takes an exchange out of those at hand, if it is among them.
func (a *assembler) remove(id string) (removed memory.Exchange, found bool) {
	i := slices.IndexFunc(a.exchanges, func(e memory.Exchange) bool { return e.ID == id })
	if i < 0 {
		return removed, false
	}
	removed = a.exchanges[i]
	a.exchanges = slices.Delete(a.exchanges, i, i+1)
	if i < a.unsaved {
		a.unsaved--
	}
	return removed, true
}

// save stores the exchanges that have changed, and marks them for the extractor.
func (a *assembler) save() error {
	a.closeCopy()
	if len(a.rewound) > 0 {
		again, err := dropRewound(a.tx, a.session.ID, a.rewound)
		if err != nil {
			return err
		}
		a.checkpoint.Unextracted = slices.Concat(a.checkpoint.Unextracted, a.rewound, again)
	}
	if a.unsaved == len(a.exchanges) {
		return nil
	}
	for _, e := range a.exchanges[a.unsaved:] {
		if err := a.tx.SaveExchange(e); err != nil {
			return err
		}
		a.checkpoint.Unextracted = append(a.checkpoint.Unextracted, e.ID)
	}
	a.session.Distiller = string(memory.ByRules)
	if a.session.Title == "" {
		a.session.Title = distill.Title(a.exchanges)
	}
	return nil
}
