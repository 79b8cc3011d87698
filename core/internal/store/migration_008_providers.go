package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("008_providers", addProviderState) }

// addProviderState adds where each session's agent sent its requests, and how the
// model was set up when a session failed.
func addProviderState(app core.App) error {
	err := createCollections(app, collection{
		name: "agent_endpoints", // the id is the session's
		text: []string{"endpoint"},
	})
	if err != nil {
		return err
	}
	return addFields(app, collection{name: "distillations", text: []string{"setup"}})
}
