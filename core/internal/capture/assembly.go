package capture

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/claudecode"
)

// assembly puts a passage's entries together into exchanges, within a transaction.
type assembly struct {
	tx      *store.Store
	session memory.Session
	place   place
	roots   []string
	report  *memory.CaptureReport

	exchanges []memory.Exchange // the session's latest, and then the new ones
	unsaved   int               // index of the first that has changed
}

func newAssembly(tx *store.Store, session memory.Session, at place, roots []string, report *memory.CaptureReport) (*assembly, error) {
	latest, err := tx.LatestExchanges(session.ID, contextExchanges)
	if i := slices.IndexFunc(latest, func(e memory.Exchange) bool { return e.ID == at.Last }); i >= 0 {
		last := latest[i]
		latest = slices.Insert(slices.Delete(latest, i, i+1), 0, last)
	} else {
		at.Last, at.InLast = "", false // it has been erased, and so is the rest of it
	}
	slices.Reverse(latest)
	return &assembly{
		tx: tx, session: session, place: at, roots: roots, report: report,
		exchanges: latest, unsaved: len(latest),
	}, err
}

func (a *assembly) add(entry claudecode.Entry) error {
	a.session.Branch = cmp.Or(entry.Branch, a.session.Branch)
	if entry.Time.After(a.session.Updated) {
		a.session.Updated = entry.Time
	}
	switch {
	case entry.Kind == claudecode.UserSaid:
		return a.open(entry)
	case entry.Kind == claudecode.TitleGiven || entry.Kind == claudecode.TitleGuessed && !a.place.Named:
		a.session.Title, a.place.Named = memory.TitleOf(entry.Text), entry.Kind == claudecode.TitleGiven
	case a.place.InLast:
		last := len(a.exchanges) - 1
		a.unsaved = min(a.unsaved, last)
		extend(&a.exchanges[last], entry, a.roots)
	}
	return nil
}

// open starts an exchange, unless a fork, a resume or an earlier read has stored
// it already, or the user has erased it.
func (a *assembly) open(entry claudecode.Entry) error {
	e := memory.Exchange{
		ID: entry.ID, Project: a.session.Project, Session: a.session.ID, Via: entry.Via,
		Prompt: trimPrompt(entry.Text), Created: cmp.Or(entry.Time, a.session.Updated),
	}
	if entry.Tool != "" {
		e.Rejected = strings.TrimSpace(entry.Tool + " " + callOf(entry, a.roots))
	}
	a.place.InLast = false
	if e.ID == a.place.Last { // a file that was replaced has reached it again
		last := len(a.exchanges) - 1
		a.exchanges[last], a.unsaved, a.place.InLast = e, min(a.unsaved, last), true
		return nil
	}
	if skip, err := a.reasonToSkip(e.ID); skip != "" || err != nil {
		a.report.Skip(skip, 1)
		return err
	}
	if len(a.exchanges) > 0 {
		e.Tasks = slices.Clone(a.exchanges[len(a.exchanges)-1].Tasks)
	}
	a.exchanges = append(a.exchanges, e)
	a.place.Last, a.place.InLast = e.ID, true
	a.report.Exchanges++
	return nil
}

func (a *assembly) reasonToSkip(id string) (memory.Skip, error) {
	if erased, err := a.tx.Erased(id); erased || err != nil {
		return memory.SkipForgotten, err
	}
	_, err := a.tx.Exchange(id)
	if memory.CodeOf(err) != memory.NotFound {
		return memory.SkipKnownExchange, err
	}
	if slices.ContainsFunc(a.exchanges, func(e memory.Exchange) bool { return e.ID == id }) {
		return memory.SkipKnownExchange, nil
	}
	return "", nil
}

// save stores the exchanges that have changed, and marks them for the extractor.
func (a *assembly) save() error {
	a.session.Branch = redact.Text(a.session.Branch)
	if a.unsaved == len(a.exchanges) {
		return nil
	}
	for _, e := range a.exchanges[a.unsaved:] {
		if err := a.tx.SaveExchange(e); err != nil {
			return err
		}
		a.place.Unextracted = append(a.place.Unextracted, e.ID)
	}
	a.session.Distiller = string(memory.ByRules)
	if a.session.Title == "" {
		a.session.Title = rules.Title(a.exchanges)
	}
	return nil
}
