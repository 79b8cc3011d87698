package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("011_imported_notes", createImportedNotes) }

func createImportedNotes(app core.App) error {
	return createCollections(app, collection{name: "imported_notes", text: []string{"memory", "project", "folder", "place", "text"}})
}
