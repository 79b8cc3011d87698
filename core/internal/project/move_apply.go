package project

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// apply saves the move. It clears m if another caller has just saved it.
func (m *Move) apply(tx *store.Store) error {
	if m.To == "" {
		return nil
	}
	projects, err := tx.Projects()
	if err != nil {
		return err
	}
	moved := slices.DeleteFunc(m.movedProjects(projects), func(p memory.Project) bool { return hasTakenFolder(tx, p) })
	if len(moved) == 0 {
		*m = Move{}
		return nil
	}
	return m.save(tx, moved)
}

// hasTakenFolder reports whether one of p's folders is stored as another project's.
func hasTakenFolder(tx *store.Store, p memory.Project) bool {
	return slices.ContainsFunc(p.Folders, func(folder string) bool {
		owner, err := tx.ProjectAt(folder)
		return err == nil && owner.ID != p.ID
	})
}

// save stores projects with their new folders, and logs the move so that the user can undo it.
func (m Move) save(tx *store.Store, moved []memory.Project) error {
	log := store.Move{Move: memory.Move{Automatic: true}, After: moved}
	for _, p := range moved {
		before, err := tx.Project(p.ID)
		if err != nil {
			return err
		}
		summary, err := tx.Summarize(p)
		if err != nil {
			return err
		}
		change := memory.ProjectMove{ID: p.ID, Name: p.Name, Memories: summary.Memories}
		for _, folder := range before.Folders {
			if !slices.Contains(p.Folders, folder) {
				change.Folders = append(change.Folders, memory.FolderMove{From: folder, To: m.destination(folder)})
			}
		}
		edits, err := tx.RelocateSessions(p.ID, m.destination)
		if err != nil {
			return err
		}
		log.Before = append(log.Before, before)
		log.Projects = append(log.Projects, change)
		log.Edits = append(log.Edits, edits...)
	}
	if err := tx.ReplaceProjects(log.Before, log.After); err != nil {
		return err
	}
	_, err := tx.SaveMove(log)
	return err
}
