package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("007_held_back", addHeldBack) }

// addHeldBack lets a proposal keep its memory from being injected. Those that exist do not.
func addHeldBack(app core.App) error {
	return addFields(app, collection{name: "proposals", flags: []string{"held_back"}})
}
