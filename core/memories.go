package core

import (
	"cmp"
	"strings"
	"time"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/store"
	"jiyi/core/internal/tidy"
	"jiyi/core/memory"
)

// AddMemory stores a memory that the user wrote, in the project that m.Project
// names. It uses only m's text, kind and pin.
func (c *Core) AddMemory(m memory.Memory) (memory.Memory, error) {
	m = memory.Memory{
		Project: m.Project, Kind: cmp.Or(m.Kind, memory.Note), Title: m.Title, Body: strings.TrimSpace(m.Body),
		Keywords: m.Keywords, Files: m.Files, Pinned: m.Pinned, State: memory.Active, Reviewed: true,
	}
	if err := m.Validate(); err != nil {
		return m, err
	}
	project, err := c.ensureProject(m.Project)
	if err != nil {
		return m, err
	}
	m.Project = project.ID
	err = c.store.Transact(func(tx *store.Store) error {
		if m, err = tx.SaveMemory(m, memory.ByUser); err != nil {
			return err
		}
		m, err = tidy.SupersedeOlder(tx, tidy.Saved{Memory: m, Stated: true})
		return err
	})
	return m, err
}

// Memories returns the memories that match, the latest first.
func (c *Core) Memories(f memory.Filter) ([]memory.Memory, error) {
	f, err := c.resolve(f)
	if err != nil {
		return nil, err
	}
	return c.store.Memories(f)
}

// CountMemories counts the memories that match, whatever the filter's page.
func (c *Core) CountMemories(f memory.Filter) (int, error) {
	f, err := c.resolve(f)
	if err != nil {
		return 0, err
	}
	return c.store.CountMemories(f)
}

// resolve checks a filter, and puts an id in the place of its project's name.
func (c *Core) resolve(f memory.Filter) (memory.Filter, error) {
	if err := f.Validate(); err != nil || f.Project == "" {
		return f, err
	}
	project, err := c.Project(f.Project)
	f.Project = project.ID
	return f, err
}

// Detail returns a memory, by a unique prefix of its id, with its history.
func (c *Core) Detail(id string) (d memory.Detail, err error) {
	const latestInjections = 20
	if d.Memory, err = c.store.MemoryByPrefix(id); err != nil {
		return d, err
	}
	if session, err := c.store.Session(d.Session); err == nil { // many memories have none
		d.Agent = session.Agent
	}
	if d.Exchanges, err = c.store.ExchangesByID(d.Sources); err != nil {
		return d, err
	}
	if d.Versions, err = c.store.Versions(d.ID); err != nil {
		return d, err
	}
	if d.Replaced, err = c.store.Predecessors(d.Memory); err != nil {
		return d, err
	}
	if d.Ratings, err = c.Ratings(d.ID); err != nil {
		return d, err
	}
	d.Injections, err = c.Injections(memory.InjectionFilter{Memory: d.ID, Limit: latestInjections})
	return d, err
}

// UpdateMemories makes one change by the user to all of the memories, or to none.
func (c *Core) UpdateMemories(ids []string, update memory.Update) ([]memory.Memory, error) {
	if update.Project != nil {
		project, err := c.ensureProject(*update.Project)
		if err != nil {
			return nil, err
		}
		update.Project = &project.ID
	}
	updated := make([]memory.Memory, len(ids))
	return updated, c.store.Transact(func(tx *store.Store) (err error) {
		for i, id := range ids {
			if updated[i], err = updateMemory(tx, id, update); err != nil {
				return err
			}
		}
		return nil
	})
}

func updateMemory(tx *store.Store, id string, update memory.Update) (memory.Memory, error) {
	m, err := tx.MemoryByPrefix(id)
	if err != nil {
		return m, err
	}
	if update.Version != "" && update.Version != m.Version {
		return m, memory.Errorf(memory.Conflict, "This memory was changed elsewhere while you were editing it.")
	}
	if update.Body != nil && update.Title == nil && OutdatesTitle(m, *update.Body) {
		update.Title = new(memory.TitleOf(*update.Body))
	}
	m = update.Apply(m)
	if update.Rewrites() {
		if err := m.Validate(); err != nil {
			return m, err
		}
		m.Reviewed, m.Updated = true, tx.Now()
	}
	return tx.SaveMemory(m, memory.ByUser)
}

// OutdatesTitle reports whether a new body may contradict a memory's own title. An
// update that gives such a body and no title replaces the title with the first line.
func OutdatesTitle(m memory.Memory, body string) bool {
	return m.HasOwnTitle() && compare.OutdatesTitle(m.Title, m.Body, body)
}

// ArchiveBefore archives a project's active memories that were last updated
// before a time, except pinned ones, and returns them.
func (c *Core) ArchiveBefore(project string, before time.Time) ([]memory.Memory, error) {
	if project == "" || before.IsZero() {
		return nil, memory.Errorf(memory.Invalid, "Name a project and a date.")
	}
	old, err := c.Memories(memory.Filter{Project: project, State: memory.Active, Before: before})
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, m := range old {
		if !m.Pinned {
			ids = append(ids, m.ID)
		}
	}
	return c.UpdateMemories(ids, memory.Update{State: new(memory.Archived)})
}
