package store

// ImportedNote records which memory a note of an agent's auto memory became. It holds
// digests, never text, and outlives the memory, so that an erased one is not imported again.
type ImportedNote struct {
	ID              string
	Memory, Project string
	Folder          string // where the note was read
	Place           string // a digest of its folder's name, its file and its heading
	Text            string // a digest of its body
}

type importedNoteRow struct{ ImportedNote }

func (importedNoteRow) TableName() string { return "imported_notes" }

func (r importedNoteRow) record() ImportedNote { return r.ImportedNote }

// ImportedNotes returns every record of an imported note.
func (s *Store) ImportedNotes() ([]ImportedNote, error) {
	return selectAll[importedNoteRow](s.reader().Select().From("imported_notes").OrderBy("rowid"))
}

// SaveImportedNotes stores new or changed records.
func (s *Store) SaveImportedNotes(notes []ImportedNote) error {
	return s.Transact(func(tx *Store) error {
		for _, n := range notes {
			if err := tx.put(n.ID, &importedNoteRow{n}); err != nil {
				return err
			}
		}
		return nil
	})
}
