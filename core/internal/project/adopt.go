package project

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// adopt saves projects with their new folders, and logs that for the user to undo.
func (m Move) adopt(tx *store.Store, carried []memory.Project) error {
	log := store.Move{Move: memory.Move{Automatic: true}, After: carried}
	for _, p := range carried {
		before, err := tx.Project(p.ID)
		if err != nil {
			return err
		}
		summary, err := tx.Summarize(p)
		if err != nil {
			return err
		}
		moved := memory.ProjectMove{ID: p.ID, Name: p.Name, Memories: summary.Memories}
		for _, folder := range before.Folders {
			if !slices.Contains(p.Folders, folder) {
				moved.Folders = append(moved.Folders, memory.FolderMove{From: folder, To: m.destination(folder)})
			}
		}
		edits, err := tx.RelocateSessions(p.ID, m.destination)
		if err != nil {
			return err
		}
		log.Before, log.Projects, log.Edits = append(log.Before, before), append(log.Projects, moved), append(log.Edits, edits...)
	}
	if err := tx.ReplaceProjects(log.Before, log.After); err != nil {
		return err
	}
	_, err := tx.SaveMove(log)
	return err
}
