package importer

import (
	"cmp"
	"slices"
	"time"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// writer stores one batch, after looking up all the memories that it may update.
type writer struct {
	store       *store.Store
	adder       *store.Adder // nil in a preview
	report      *report
	makesCopies bool

	stored map[string]memory.Memory // by id
	refs   map[refKey]string        // memory ids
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
		if e.idFrom == byOwnID && w.makesCopies {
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
	notLoaded := slices.DeleteFunc(ids, func(id string) bool { return w.stored[id].ID != "" })
	found, err := w.store.MemoriesByID(notLoaded)
	if err != nil {
		return err
	}
	w.remember(found...)
	return nil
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
	if e.idFrom == byOwnID && w.makesCopies {
		e.ID, e.SupersededBy = w.idWithin(e, e.ID), w.idWithin(e, e.SupersededBy)
		e.ConflictsWith = "" // the conflict belongs to the original
	}
	if _, ok := w.stored[e.ID]; !ok || e.idFrom == byRef {
		e.ID = cmp.Or(w.refs[refKey{e.Project, e.Ref}], e.ID)
	}
	old, ok := w.stored[e.ID]
	switch {
	case ok:
		return w.update(old, e)
	case slices.Contains(w.erased, e.ID):
		w.report.skip(e.position, i18n.Messagef("You erased it for good."))
		return nil
	}
	w.report.countAdded(e.destination)
	m := e.applyTo(e.Memory)
	if w.adder == nil {
		m.Kind, m.State = cmp.Or(m.Kind, memory.Note), cmp.Or(m.State, memory.Active)
		w.remember(m)
		return nil
	}
	if err := e.destination.save(w.store); err != nil {
		return err
	}
	m, err := w.adder.Add(m, memory.ByImport)
	if err != nil {
		return err
	}
	return w.saved(m, e)
}

// saved notes a memory that was written from an entry. Its version takes the time of the
// exported one, so that the next export can be compared with it.
func (w *writer) saved(m memory.Memory, e entry) error {
	w.remember(m)
	if e.changed.IsZero() {
		return nil
	}
	return w.store.BackdateVersion(m.Version, e.changed)
}

// idWithin returns the id that a memory has in the entry's project. If another project has
// the original, that is the id of its copy.
func (w *writer) idWithin(e entry, id string) string {
	if m, ok := w.stored[id]; ok && m.Project != e.Project {
		return copyID(e, id)
	}
	return id
}

func copyID(e entry, id string) string { return derivedID(e.Project, "copy", id) }

func (w *writer) update(old memory.Memory, e entry) error {
	if old.State == memory.Forgotten && e.State != memory.Forgotten {
		w.report.skip(e.position, i18n.Messagef("You forgot it. `jiyi unforget %s` brings it back.", memory.ShortID(old.ID)))
		return nil
	}
	e, err := w.withoutOutdatedStatus(old, e)
	if err != nil {
		return err
	}
	replace, err := w.shouldReplace(old, e)
	if err != nil {
		return err
	}
	relink := w.foundFolder(old, e)
	if !replace && !relink {
		w.report.Unchanged++
		return nil
	}
	w.report.countUpdated(e.destination)
	if w.adder == nil {
		return nil
	}
	m := old
	if replace {
		m = e.applyTo(old)
	}
	if !sameText(m, old) || !m.Created.Equal(old.Created) {
		m.Updated = cmp.Or(e.Updated, e.Created, w.store.Now())
	}
	if relink {
		m.Project = e.Project
		if err := e.destination.save(w.store); err != nil {
			return err
		}
	}
	m, err = w.store.SaveMemory(m, memory.ByImport)
	if err != nil {
		return err
	}
	return w.saved(m, e)
}

// withoutOutdatedStatus drops the state and the pin of an export that is older than the
// memory's last change. Updated cannot tell that, since it is the date of the text.
func (w *writer) withoutOutdatedStatus(old memory.Memory, e entry) (entry, error) {
	if e.Version == "" || e.Version == old.Version || e.isAppliedTo(old) {
		return e, nil
	}
	versions, err := w.store.Versions(old.ID)
	if err != nil || len(versions) == 0 {
		return e, err
	}
	isEarlierVersion := slices.ContainsFunc(versions, func(v memory.Version) bool { return v.ID == e.Version })
	if isEarlierVersion || cmp.Or(e.changed, e.Updated).Before(versions[0].Created) {
		e.State, e.pinned, e.reviewed, e.changed = "", nil, nil, time.Time{}
	}
	return e, nil
}

// shouldReplace reports whether the entry should replace what is stored.
func (w *writer) shouldReplace(old memory.Memory, e entry) (bool, error) {
	olderExport := e.Version != "" && e.Updated.Before(old.Updated)
	editedSince := e.bodyWasImported && e.Body != old.Body
	if e.idFrom == byContent || olderExport || editedSince || e.isAppliedTo(old) {
		return false, nil
	}
	if e.Version == old.Version { // the current version was exported, and then edited
		return true, nil
	}
	versions, err := w.store.Versions(old.ID)
	if err != nil {
		return false, err
	}
	importWasErased := old.Origin == memory.ByImport && !store.AnyBy(versions, memory.ByImport)
	return !importWasErased && !wasEditedLocally(e, versions), nil
}

// wasEditedLocally reports whether the entry equals an earlier version from the last import
// or later. The user has then changed the memory since, and that change wins.
func wasEditedLocally(e entry, latestFirst []memory.Version) bool {
	for _, v := range latestFirst {
		if e.isAppliedTo(v.Memory) {
			return true
		}
		if v.By == memory.ByImport {
			break
		}
	}
	return false
}

// foundFolder reports whether the entry's project has a folder, while an earlier import had
// to put the memory in a project without one.
func (w *writer) foundFolder(old memory.Memory, e entry) bool {
	if old.Project == e.Project || old.Project == memory.Global || e.destination.isUnlinked() {
		return false
	}
	p, err := w.store.Project(old.Project)
	return err == nil && isUnlinked(p)
}
