package importer

import (
	"cmp"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// writer stores one batch, after looking up at once all that it may meet.
type writer struct {
	store  *store.Store
	adder  *store.Adder // nil in a preview
	report *report
	copies bool

	stored map[string]memory.Memory // by id
	refs   map[refKey]string        // to ids
	erased []string
}

type refKey struct{ project, ref string }

func (w *writer) write(entries []entry) error {
	if err := w.lookUp(entries); err != nil {
		return err
	}
	for _, e := range entries {
		if err := w.put(e); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) lookUp(entries []entry) (err error) {
	var ids []string
	refs := map[string][]string{}
	for _, e := range entries {
		ids = append(ids, e.ID)
		if e.keyed == byOwnID && w.copies {
			ids = append(ids, copyID(e, e.ID), e.SupersededBy)
		}
		if e.Ref != "" {
			refs[e.Project] = append(refs[e.Project], e.Ref)
		}
	}
	if w.erased, err = w.store.ErasedAmong(ids); err != nil {
		return err
	}
	w.stored, w.refs = map[string]memory.Memory{}, map[refKey]string{}
	for project, keys := range refs {
		found, err := w.store.MemoriesByRef(project, keys)
		if err != nil {
			return err
		}
		w.remember(found...)
	}
	found, err := w.store.MemoriesByID(slices.DeleteFunc(ids, func(id string) bool { return w.stored[id].ID != "" }))
	w.remember(found...)
	return err
}

func (w *writer) remember(memories ...memory.Memory) {
	for _, m := range memories {
		w.stored[m.ID] = m
		if m.Ref != "" {
			w.refs[refKey{m.Project, m.Ref}] = m.ID
		}
	}
}

func (w *writer) put(e entry) error {
	if e.keyed == byOwnID && w.copies {
		e.ID, e.SupersededBy = w.idWithin(e, e.ID), w.idWithin(e, e.SupersededBy)
		e.ConflictsWith = "" // a copy is no party to a conflict
	}
	if _, met := w.stored[e.ID]; !met || e.keyed == byRef {
		e.ID = cmp.Or(w.refs[refKey{e.Project, e.Ref}], e.ID)
	}
	old, met := w.stored[e.ID]
	switch {
	case met:
		return w.update(old, e)
	case slices.Contains(w.erased, e.ID):
		w.report.skip(e.place, i18n.Messagef("You erased it for good."))
		return nil
	}
	w.report.added(e.home)
	m := e.over(e.Memory)
	if w.adder == nil {
		m.Kind, m.State = cmp.Or(m.Kind, memory.Note), cmp.Or(m.State, memory.Active)
		w.remember(m)
		return nil
	}
	if err := e.home.save(w.store); err != nil {
		return err
	}
	m, err := w.adder.Add(m, memory.ByImport)
	w.remember(m)
	return err
}

// idWithin returns the id that a memory has in the entry's project: that of a
// copy, if another project has the memory itself.
func (w *writer) idWithin(e entry, id string) string {
	if m, met := w.stored[id]; met && m.Project != e.Project {
		return copyID(e, id)
	}
	return id
}

func copyID(e entry, id string) string { return derivedID(e.Project, "copy", id) }

func (w *writer) update(old memory.Memory, e entry) error {
	if old.State == memory.Forgotten && e.State != memory.Forgotten {
		w.report.skip(e.place, i18n.Messagef("You forgot it. `jiyi unforget %s` brings it back.", memory.ShortID(old.ID)))
		return nil
	}
	news, err := w.hasNews(old, e)
	if err != nil {
		return err
	}
	links := w.links(old, e)
	if !news && !links {
		w.report.Unchanged++
		return nil
	}
	w.report.updated(e.home)
	if w.adder == nil {
		return nil
	}
	m := old
	if news {
		m = e.over(old)
	}
	if !sameText(m, old) || !m.Created.Equal(old.Created) {
		m.Updated = cmp.Or(e.Updated, e.Created, w.store.Now())
	}
	if links {
		m.Project = e.Project
		if err := e.home.save(w.store); err != nil {
			return err
		}
	}
	m, err = w.store.SaveMemory(m, memory.ByImport)
	w.remember(m)
	return err
}

// hasNews reports whether the entry should replace what is stored.
func (w *writer) hasNews(old memory.Memory, e entry) (bool, error) {
	olderExport := e.Version != "" && e.Updated.Before(old.Updated)
	if e.keyed == byContent || olderExport || e.holds(old) {
		return false, nil
	}
	if e.Version == old.Version { // an export of it as it is now, edited
		return true, nil
	}
	versions, err := w.store.Versions(old.ID)
	erased := old.Origin == memory.ByImport && !store.AnyBy(versions, memory.ByImport)
	return !erased && !overruled(e, versions), err
}

// overruled reports whether the memory was as the entry has it, and was changed
// here since it was last imported.
func overruled(e entry, latestFirst []memory.Version) bool {
	for _, v := range latestFirst {
		if e.holds(v.Memory) {
			return true
		}
		if v.By == memory.ByImport {
			break
		}
	}
	return false
}

// links reports whether the entry has found a folder for a memory that an
// earlier run had to keep without one.
func (w *writer) links(old memory.Memory, e entry) bool {
	if old.Project == e.Project || old.Project == memory.Global || e.home.unlinked() {
		return false
	}
	p, err := w.store.Project(old.Project)
	return err == nil && unlinked(p)
}
