// Package redistill extracts memories from stored exchanges again, in the place of
// those that an earlier extractor wrote and that the user never touched.
package redistill

import (
	"context"
	"errors"
	"math"
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Redistiller redistills a store.
type Redistiller struct {
	Store     *store.Store
	Extractor distill.Extractor

	// Reread completes a session's stored exchanges from its transcript, and returns the ids of rewound ones.
	Reread func(ctx context.Context, session memory.Session) (rewound []string)

	// ForModel has the model distiller count the sessions as unseen.
	ForModel bool
}

// Task names the activity that fails while a run is unfinished.
const Task = "redistill"

// Run redistills each project whose capture is on. Once it has changed a project,
// it finishes that one even if ctx ends.
func (r Redistiller) Run(ctx context.Context) (memory.RedistillReport, error) {
	report := memory.RedistillReport{Sessions: []string{}}
	projects, err := r.Store.Projects()
	if err != nil {
		return report, err
	}
	began := r.Store.Now()
	for _, project := range projects {
		if project.CaptureOff {
			continue
		}
		p := &projectRun{Redistiller: r, record: store.Redistillation{ID: memory.NewID(), Project: project.ID, Created: began}}
		if err := p.run(ctx, &report); err != nil {
			return report, err
		}
	}
	return report, r.Store.ClearFailure(store.RedistillOfferTask, "")
}

// projectRun is the work on one project.
type projectRun struct {
	Redistiller
	record    store.Redistillation
	sessions  []memory.Session // those that have exchanges, the oldest first
	exchanges []string         // their ids
	rewound   []string         // those of them that the user had rewound

	before    []memory.Memory // the active memories
	withdrawn []memory.Memory
	filter    filter
	saved     []distill.Result
}

// run withdraws all of the old memories first, and then goes through the sessions as
// capture did: the extractor and Save both look at what earlier sessions have left.
func (p *projectRun) run(ctx context.Context, report *memory.RedistillReport) error {
	if err := p.readSessions(ctx); err != nil || len(p.sessions) == 0 {
		return err
	}
	if err := p.Store.Transact(p.begin); err != nil {
		return err
	}
	for _, session := range p.sessions {
		if err := p.extract(session); err != nil {
			return err
		}
	}
	return p.Store.Transact(func(tx *store.Store) error { return p.finish(tx, report) })
}

func (p *projectRun) readSessions(ctx context.Context) error {
	sessions, err := p.Store.Sessions(p.record.Project, 0, 0)
	if err != nil {
		return err
	}
	slices.Reverse(sessions)
	slices.SortStableFunc(sessions, func(a, b memory.Session) int { return a.Started.Compare(b.Started) })
	for _, session := range sessions {
		exchanges, err := p.Store.Exchanges(session.ID)
		if err != nil {
			return err
		}
		if len(exchanges) == 0 {
			continue
		}
		rewound := p.Reread(ctx, session)
		for _, e := range exchanges {
			p.exchanges = append(p.exchanges, e.ID)
			if slices.Contains(rewound, e.ID) {
				p.rewound = append(p.rewound, e.ID)
			}
		}
		p.sessions, p.record.Sessions = append(p.sessions, session), append(p.record.Sessions, session.ID)
	}
	return ctx.Err()
}

// begin records what it takes to undo the run, and withdraws the rules' untouched
// memories. A model's are better than the rules', so only a model replaces those.
func (p *projectRun) begin(tx *store.Store) (err error) {
	if p.before, err = tx.Memories(memory.Filter{Project: p.record.Project, State: memory.Active}); err != nil {
		return err
	}
	for _, m := range p.before {
		p.record.Before = append(p.record.Before, refTo(m))
		if m.Origin != memory.ByRules || m.Protected() || !slices.Contains(p.record.Sessions, m.Session) {
			continue
		}
		versions, err := tx.Versions(m.ID)
		if err != nil {
			return err
		}
		if !allAutomatic(versions) {
			continue
		}
		if err := distill.Withdraw(tx, m, memory.ByRedistill); err != nil {
			return err
		}
		p.withdrawn = append(p.withdrawn, m)
	}
	if err := tx.DeleteExchanges(p.rewound); err != nil {
		return err
	}
	if p.filter, err = newFilter(tx, p.exchanges); err != nil {
		return err
	}
	if err := tx.RecordFailure(Task, p.record.Project, errors.New("unfinished")); err != nil {
		return err
	}
	return tx.SaveRedistillation(p.record)
}

func (p *projectRun) extract(session memory.Session) error {
	exchanges, err := p.Store.LatestExchanges(session.ID, math.MaxInt32)
	if err != nil {
		return err
	}
	slices.Reverse(exchanges)
	candidates, err := p.Extractor.Extract(distill.Input{Session: session, Exchanges: exchanges})
	if err != nil {
		return err
	}
	return p.Store.Transact(func(tx *store.Store) error {
		wanted, err := p.filter.wanted(tx, session.ID, candidates)
		if err != nil {
			return err
		}
		results, err := distill.Save(tx, session, wanted)
		if p.saved = append(p.saved, results...); err != nil || !p.ForModel {
			return err
		}
		return tx.UpdateDistillation(session.ID, func(job *store.Distillation) { clear(job.Done) })
	})
}

func (p *projectRun) finish(tx *store.Store, report *memory.RedistillReport) error {
	if err := linkSuccessors(tx, p.withdrawn, p.saved); err != nil {
		return err
	}
	for _, result := range p.saved {
		if result.Outcome == distill.Added && result.Memory.Origin == memory.ByUser {
			p.record.Notes = append(p.record.Notes, refTo(result.Memory))
		}
	}
	if err := p.countChanges(tx, report); err != nil {
		return err
	}
	if err := tx.ClearFailure(Task, p.record.Project); err != nil {
		return err
	}
	return tx.SaveRedistillation(p.record)
}

func refTo(m memory.Memory) store.MemoryRef {
	return store.MemoryRef{ID: m.ID, Version: m.Version, Sources: m.Sources, Updated: m.Updated}
}

// load returns a memory with its versions, the latest first. Both are blank if it has been erased.
func load(tx *store.Store, id string) (memory.Memory, []memory.Version, error) {
	m, err := tx.Memory(id)
	if memory.CodeOf(err) == memory.NotFound {
		return memory.Memory{}, nil, nil
	}
	if err != nil {
		return m, nil, err
	}
	versions, err := tx.Versions(id)
	return m, versions, err
}

// allAutomatic reports whether no person or agent, here or on another machine, wrote one of the versions.
func allAutomatic(versions []memory.Version) bool {
	automatic := []memory.Origin{memory.ByRules, memory.ByModel, memory.ByTidy, memory.ByRewind, memory.ByRedistill}
	return !slices.ContainsFunc(versions, func(v memory.Version) bool { return !slices.Contains(automatic, v.By) })
}

// linkSuccessors points each memory that is still withdrawn to the new one that says most of the same.
func linkSuccessors(tx *store.Store, withdrawn []memory.Memory, saved []distill.Result) error {
	const minOverlap = 0.5
	for _, old := range withdrawn {
		m, versions, err := load(tx, old.ID)
		if err != nil {
			return err
		}
		if m.State != memory.Superseded || versions[0].By != memory.ByRedistill || m.SupersededBy != "" || m.Kind == memory.Progress {
			continue
		}
		best := minOverlap
		for _, result := range saved {
			next := distill.Candidate{Memory: result.Memory}
			if next.State != memory.Active || next.Kind == memory.Progress || next.ID == m.ID || !distill.SharesSource(m, next.Memory) {
				continue
			}
			if overlap := next.Overlap(m); overlap >= best {
				best, m.SupersededBy = overlap, next.ID
			}
		}
		if _, err := tx.SaveMemory(m, memory.ByRedistill); err != nil {
			return err
		}
	}
	return nil
}

// countChanges compares the project's active memories with those from before. One
// that has its id still, and another text, counts as both retired and added.
func (p *projectRun) countChanges(tx *store.Store, report *memory.RedistillReport) error {
	now, err := tx.Memories(memory.Filter{Project: p.record.Project, State: memory.Active})
	if err != nil {
		return err
	}
	before := map[string]string{}
	for _, m := range p.before {
		before[m.ID] = m.Text()
	}
	unchanged := len(slices.DeleteFunc(slices.Clone(now), func(m memory.Memory) bool { return before[m.ID] != m.Text() }))
	report.Sessions = append(report.Sessions, p.record.Sessions...)
	report.Retired += len(p.before) - unchanged
	report.Added += len(now) - unchanged
	return nil
}
