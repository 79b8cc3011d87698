package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("005_sync", createSync) }

func createSync(app core.App) error {
	memories, err := app.FindCollectionByNameOrId("memories")
	if err != nil {
		return err
	}
	memories.Fields.Add(&core.TextField{Name: "conflicts_with"})
	memories.AddIndex("memories_in_conflict", false, "conflicts_with", "conflicts_with != ''")
	if err := app.Save(memories); err != nil {
		return err
	}
	return createCollections(app,
		collection{
			name:  "shares",
			text:  []string{"project", "remote", "shelf", "tip"},
			flags: []string{"sends", "off"},
			dates: []string{"synced"},
		},
		collection{
			name:    "bases", // the id is share/memory
			text:    []string{"share", "memory", "blob", "their_text", "our_text", "standing", "version"},
			indexes: []string{"share", "memory"},
		},
	)
}
