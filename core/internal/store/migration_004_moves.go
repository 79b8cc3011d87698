package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("004_moves", createMoves) }

func createMoves(app core.App) error {
	return createCollections(app,
		collection{
			name:  "moves",
			flags: []string{"automatic", "undone"},
			dates: []string{"created"},
			json:  []string{"projects", "before", "after", "edits"},
		},
		collection{name: "notices"}, // the id names something that the user has been told
	)
}
