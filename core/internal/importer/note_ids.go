package importer

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// A note has no id of its own. Its text may be edited, and its heading, file or folder
// renamed. So the store records each note's place and text, and either finds it again.

// assignIDs gives each of a folder's notes the id of the memory that an earlier import
// made of it, or else a new one.
func (a *autoMemory) assignIDs(notes []note) error {
	records, err := a.noteRecords(notes)
	if err != nil {
		return err
	}
	samePlace := func(n *note, r store.ImportedNote) bool { return r.Place == n.place }
	unchanged := func(n *note, r store.ImportedNote) bool { return samePlace(n, r) && r.Text == n.text }
	renamed := func(n *note, r store.ImportedNote) bool { return r.Text == n.text && a.mayHaveMoved(r, n.destination) }
	taken := map[string]bool{}
	for _, matches := range []func(*note, store.ImportedNote) bool{unchanged, renamed, samePlace} {
		for i := range notes {
			n := &notes[i]
			if n.ID != "" {
				continue
			}
			if found := slices.IndexFunc(records, func(r store.ImportedNote) bool { return matches(n, r) && !taken[r.Memory] }); found >= 0 {
				n.ID, n.bodyWasImported = records[found].Memory, records[found].Text == n.text
				taken[n.ID] = true
			}
		}
	}
	for i, n := range notes {
		if n.ID != "" {
			continue
		}
		notes[i].ID = n.place
		for taken[notes[i].ID] || hasRecord(records, notes[i].ID) {
			notes[i].ID = derivedID(notes[i].ID)
		}
	}
	return nil
}

// mayHaveMoved reports whether a recorded note may be the one with the same text that now
// goes to a project. Two projects that are both in use may each have a note with that text.
func (a *autoMemory) mayHaveMoved(r store.ImportedNote, to *destination) bool {
	if r.Project == to.ID {
		return true
	}
	from, _ := a.Store.Project(r.Project) // one that was never saved has no folder
	return !isFolder(r.Folder) && (to.isUnlinked() || isUnlinked(from))
}

// noteRecords returns the store's records. It adds one for each memory that may have been
// made of one of the notes without a record, as the first release did.
func (a *autoMemory) noteRecords(notes []note) ([]store.ImportedNote, error) {
	records, err := a.Store.ImportedNotes()
	if err != nil {
		return nil, err
	}
	for _, n := range notes {
		m, err := a.Store.Memory(n.place)
		if memory.CodeOf(err) == memory.NotFound {
			m, err = a.Store.MemoryByBody(n.destination.ID, n.Body)
		}
		if err != nil && memory.CodeOf(err) != memory.NotFound {
			return nil, err
		}
		if m.Origin != memory.ByImport || hasRecord(records, m.ID) {
			continue
		}
		versions, err := a.Store.Versions(m.ID)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(versions, func(v memory.Version) bool { return v.By == memory.ByImport }); i >= 0 {
			m.Body = versions[i].Memory.Body
		}
		records = append(records, store.ImportedNote{Memory: m.ID, Project: m.Project, Folder: a.Request.Path, Place: m.ID, Text: derivedID(m.Body)})
	}
	return records, nil
}

func hasRecord(records []store.ImportedNote, id string) bool {
	return slices.ContainsFunc(records, func(r store.ImportedNote) bool { return r.Memory == id })
}

// recordNotes records where a folder's notes are and what they say, once they are stored.
func (a *autoMemory) recordNotes(d memoryDir, notes []note) error {
	records := make([]store.ImportedNote, len(notes))
	for i, n := range notes {
		records[i] = store.ImportedNote{
			ID: derivedID(d.name, n.ID), Memory: n.ID, Project: n.destination.ID, Folder: d.dir, Place: n.place, Text: n.text,
		}
	}
	return a.Store.SaveImportedNotes(records)
}
