// Package redistill extracts memories from stored exchanges again, in the place of
// those that an earlier extractor wrote and that the user never touched.
package redistill

import (
	"context"
	"math"
	"slices"
	"time"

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

// Run redistills each project whose capture is on, all of it or nothing.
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
		p, err := r.plan(ctx, project.ID, began)
		if err != nil {
			return report, err
		}
		if len(p.sessions) == 0 {
			continue
		}
		if err := r.Store.Transact(func(tx *store.Store) error { return r.apply(tx, p, &report) }); err != nil {
			return report, err
		}
	}
	return report, r.Store.ClearFailure(store.RedistillOfferTask, "")
}

// plan is one project's new candidates. It is made outside any transaction, as extracting is slow.
type plan struct {
	run        store.Redistillation
	active     []memory.Memory // before the exchanges were read
	sessions   []memory.Session
	candidates map[string][]distill.Candidate // by session
	exchanges  []string                       // ids of those that were extracted
	rewound    []string
}

func (r Redistiller) plan(ctx context.Context, project string, began time.Time) (plan, error) {
	p := plan{run: store.Redistillation{ID: memory.NewID(), Project: project, Created: began}, candidates: map[string][]distill.Candidate{}}
	var err error
	if p.active, err = r.Store.Memories(memory.Filter{Project: project, State: memory.Active}); err != nil {
		return p, err
	}
	sessions, err := r.Store.Sessions(project, 0, 0)
	if err != nil {
		return p, err
	}
	slices.Reverse(sessions)
	slices.SortStableFunc(sessions, func(a, b memory.Session) int { return a.Started.Compare(b.Started) })
	rewound := map[string][]string{}
	for _, session := range sessions { // all first, since the extractor also looks at other sessions
		rewound[session.ID] = r.Reread(ctx, session)
	}
	for _, session := range sessions {
		if err := ctx.Err(); err != nil {
			return p, err
		}
		stored, err := r.Store.LatestExchanges(session.ID, math.MaxInt32)
		if err != nil {
			return p, err
		}
		if len(stored) == 0 {
			continue
		}
		in := distill.Input{Session: session}
		for _, e := range slices.Backward(stored) {
			if slices.Contains(rewound[session.ID], e.ID) {
				p.rewound = append(p.rewound, e.ID)
			} else {
				in.Exchanges, p.exchanges = append(in.Exchanges, e), append(p.exchanges, e.ID)
			}
		}
		if p.candidates[session.ID], err = r.Extractor.Extract(in); err != nil {
			return p, err
		}
		p.sessions, p.run.Sessions = append(p.sessions, session), append(p.run.Sessions, session.ID)
	}
	return p, nil
}

// apply withdraws all of a project's old memories before it saves any new one,
// which would otherwise be taken for a repeat of them.
func (r Redistiller) apply(tx *store.Store, p plan, report *memory.RedistillReport) error {
	for _, m := range p.active {
		p.run.Before = append(p.run.Before, refTo(m))
	}
	withdrawn, err := withdrawOld(tx, p)
	if err != nil {
		return err
	}
	if err := tx.DeleteExchanges(p.rewound); err != nil {
		return err
	}
	f, err := newFilter(tx, p.exchanges, withdrawn)
	if err != nil {
		return err
	}
	var saved []distill.Result
	for _, session := range p.sessions {
		candidates, err := f.wanted(tx, session.ID, p.candidates[session.ID])
		if err != nil {
			return err
		}
		results, err := distill.Save(tx, session, candidates)
		if err != nil {
			return err
		}
		saved = append(saved, results...)
		if r.ForModel {
			if err := tx.UpdateDistillation(session.ID, func(job *store.Distillation) { clear(job.Done) }); err != nil {
				return err
			}
		}
	}
	if err := linkSuccessors(tx, withdrawn, saved); err != nil {
		return err
	}
	for _, result := range saved {
		if result.Outcome == distill.Added && result.Memory.Origin == memory.ByUser {
			p.run.Notes = append(p.run.Notes, refTo(result.Memory))
		}
	}
	if err := countChanges(tx, p, report); err != nil {
		return err
	}
	return tx.SaveRedistillation(p.run)
}

func refTo(m memory.Memory) store.MemoryRef {
	return store.MemoryRef{ID: m.ID, Version: m.Version, Sources: m.Sources, Updated: m.Updated}
}

// withdrawOld withdraws the rules' untouched memories from the planned sessions, and
// returns them. A model's are better than the rules', so only a model replaces those.
func withdrawOld(tx *store.Store, p plan) ([]memory.Memory, error) {
	var withdrawn []memory.Memory
	for _, planned := range p.active {
		if _, extracted := p.candidates[planned.Session]; !extracted || planned.Origin != memory.ByRules {
			continue
		}
		m, versions, err := load(tx, planned.ID)
		if err != nil {
			return nil, err
		}
		if m.Version != planned.Version || m.Protected() || !allAutomatic(versions) {
			continue
		}
		if err := distill.Withdraw(tx, m, memory.ByRedistill); err != nil {
			return nil, err
		}
		withdrawn = append(withdrawn, m)
	}
	return withdrawn, nil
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
		m, err := tx.Memory(old.ID)
		if err != nil {
			return err
		}
		if m.State != memory.Superseded || m.SupersededBy != "" || m.Kind == memory.Progress {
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
func countChanges(tx *store.Store, p plan, report *memory.RedistillReport) error {
	now, err := tx.Memories(memory.Filter{Project: p.run.Project, State: memory.Active})
	if err != nil {
		return err
	}
	before := map[string]string{}
	for _, m := range p.active {
		before[m.ID] = m.Text()
	}
	unchanged := len(slices.DeleteFunc(slices.Clone(now), func(m memory.Memory) bool { return before[m.ID] != m.Text() }))
	report.Sessions = append(report.Sessions, p.run.Sessions...)
	report.Retired += len(p.active) - unchanged
	report.Added += len(now) - unchanged
	return nil
}
