package move

import (
	"path/filepath"
	"reflect"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Undo takes back the latest standing move whose id starts with prefix. What the
// projects have gained since stays with them. The store must be a transaction.
func Undo(tx *store.Store, prefix string) (memory.Move, error) {
	log, err := tx.MoveToUndo(prefix)
	if err != nil {
		return log.Move, err
	}
	restored := slices.Clone(log.Before)
	for i, before := range log.Before {
		if after := find(log.After, before.ID); after.ID != "" {
			if restored[i], err = revert(tx, before, after); err != nil {
				return log.Move, err
			}
		}
	}
	if err := tx.ReplaceProjects(log.After, restored); err != nil {
		return log.Move, err
	}
	for _, edit := range slices.Backward(log.Edits) {
		if err := tx.Revert(edit); err != nil {
			return log.Move, err
		}
	}
	if log.Automatic {
		if err := splitOff(tx, log); err != nil {
			return log.Move, err
		}
	}
	log.Undone = true
	return tx.SaveMove(log)
}

// revert returns a project without what a move did to it.
func revert(tx *store.Store, before, after memory.Project) (memory.Project, error) {
	now, err := tx.Project(after.ID)
	if err != nil && memory.CodeOf(err) != memory.NotFound {
		return now, err
	}
	if err != nil || len(union(now.Folders, after.Folders...)) > len(now.Folders) {
		return now, memory.Errorf(memory.Conflict, "The project %s has been moved or merged again since. Undo that move first.", after.Name)
	}
	gained := slices.DeleteFunc(now.Folders, func(folder string) bool { return slices.Contains(after.Folders, folder) })
	now.Folders = union(before.Folders, gained...)
	unset(&now.Sealed, before.Sealed, after.Sealed)
	unset(&now.CaptureOff, before.CaptureOff, after.CaptureOff)
	unset(&now.Marked, before.Marked, after.Marked)
	unset(&now.Overrides, before.Overrides, after.Overrides)
	return now, nil
}

// unset puts a setting back, unless the user has changed it since the move.
func unset[Setting bool | memory.Overrides](now *Setting, before, after Setting) {
	if reflect.DeepEqual(*now, after) {
		*now = before
	}
}

// splitOff gives a folder that was taken for a moved project a project of its
// own, with the work done there since. Otherwise it would be recognised again.
func splitOff(tx *store.Store, log store.Move) error {
	for _, moved := range log.Projects {
		folder := moved.Folders[0].To
		own, err := tx.SaveProject(memory.Project{Name: filepath.Base(folder), Folders: []string{folder}, Marked: find(log.After, moved.ID).Marked})
		if err != nil {
			return err
		}
		if err := tx.ReassignSince(moved.ID, own.ID, log.Created); err != nil {
			return err
		}
	}
	return nil
}
