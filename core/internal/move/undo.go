package move

import (
	"path/filepath"
	"reflect"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Undo reverts the latest move that is not yet undone and whose id starts with prefix.
// Projects keep the records that they have gained since. tx must be a transaction.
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

// revert returns a project as it is now, with one move's changes undone.
func revert(tx *store.Store, before, after memory.Project) (memory.Project, error) {
	now, err := tx.Project(after.ID)
	if err != nil && memory.CodeOf(err) != memory.NotFound {
		return now, err
	}
	lostFolder := slices.ContainsFunc(after.Folders, func(folder string) bool { return !slices.Contains(now.Folders, folder) })
	if err != nil || lostFolder {
		return now, memory.Errorf(memory.Conflict, "The project %s has been moved or merged again since. Undo that move first.", after.Name)
	}
	gained := slices.DeleteFunc(now.Folders, func(folder string) bool { return slices.Contains(after.Folders, folder) })
	now.Folders = union(before.Folders, gained...)
	revertSetting(&now.Sealed, before.Sealed, after.Sealed)
	revertSetting(&now.CaptureOff, before.CaptureOff, after.CaptureOff)
	revertSetting(&now.Marked, before.Marked, after.Marked)
	revertSetting(&now.Overrides, before.Overrides, after.Overrides)
	return now, nil
}

// revertSetting restores a setting, unless the user has changed it since the move.
func revertSetting[Setting bool | memory.Overrides](now *Setting, before, after Setting) {
	if reflect.DeepEqual(*now, after) {
		*now = before
	}
}

// splitOff completes the undoing of an automatic move. It creates a project for the new
// folder, with the records made there since. Otherwise the same move would be detected again.
func splitOff(tx *store.Store, log store.Move) error {
	for _, moved := range log.Projects {
		folder := moved.Folders[0].To
		marked := find(log.After, moved.ID).Marked
		created, err := tx.SaveProject(memory.Project{Name: filepath.Base(folder), Folders: []string{folder}, Marked: marked})
		if err != nil {
			return err
		}
		if err := tx.ReassignSince(moved.ID, created.ID, log.Created); err != nil {
			return err
		}
	}
	return nil
}
