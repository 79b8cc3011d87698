package store

import "github.com/pocketbase/pocketbase/core"

func init() { registerMigration("006_evidence", addEvidence) }

// addEvidence adds what supports a memory, and counts the sessions of those that exist.
func addEvidence(app core.App) error {
	err := addFields(app,
		collection{name: "memories", text: []string{"quote", "fix_status"}, numbers: []string{"session_count"}},
		collection{name: "exchanges", text: []string{"rejected"}, json: []string{"failures"}},
		collection{name: "distillations", json: []string{"dropped"}},
		collection{name: "bases", text: []string{"evidence"}},
	)
	if err != nil {
		return err
	}
	_, err = app.DB().NewQuery(`UPDATE memories SET session_count = (
		SELECT count(DISTINCT exchanges.session) FROM json_each(memories.sources) AS source
		CROSS JOIN exchanges ON exchanges.id = source.value)`).Execute()
	return err
}
